import FingerKeyDBus

/// What a signal from one of fprintd's readers says. The session checks who sent it before it creates one of these.
enum DeviceSignal {
  /// The reader has begun to wait for this finger, or for any finger.
  case fingerSelected(Finger?)
  case verifyStatus(VerifyStatus)
  case enrollStatus(EnrollStatus)
  /// A finger was put on the reader or lifted from it.
  case fingerPresence(isPresent: Bool)
  case other

  init(_ signal: BusMessage) {
    switch signal.member {
    case "VerifyFingerSelected":
      let name = signal[0]?.string
      self = .fingerSelected(name.flatMap(Finger.init(rawValue:)))
    case "VerifyStatus":
      self = .verifyStatus(VerifyStatus(StatusReport(signal)))
    case "EnrollStatus":
      self = .enrollStatus(EnrollStatus(StatusReport(signal)))
    case "PropertiesChanged":
      // The arguments are the interface and the properties that changed.
      let changed = DeviceProperties(signal[1])
      if let isPresent = changed.isFingerPresent {
        self = .fingerPresence(isPresent: isPresent)
      } else {
        self = .other
      }
    default:
      self = .other
    }
  }
}
