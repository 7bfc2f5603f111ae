import FingerKeyDBus

/// The properties of a reader in fprintd. One that is missing or has the wrong type is nil.
struct DeviceProperties {
  private let values: BusDictionary

  init(_ dictionary: BusValue?) {
    values = dictionary?.dictionary ?? [:]
  }

  /// The driver's name for the model. It is not yet safe to print.
  var name: String? {
    values["name"]?.string
  }

  var isSwipe: Bool {
    values["scan-type"]?.string == "swipe"
  }

  /// How many usable touches an enrollment needs.
  var enrollStages: Int? {
    values["num-enroll-stages"]?.integer
  }

  /// Whether a finger is on the reader.
  var isFingerPresent: Bool? {
    values["finger-present"]?.bool
  }

  /// Whether the reader is waiting for a finger.
  var isScanning: Bool? {
    values["finger-needed"]?.bool
  }
}
