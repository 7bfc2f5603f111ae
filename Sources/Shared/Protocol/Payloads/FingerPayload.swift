import FingerKeyCore
import FingerKeyDBus

/// One finger in the result of `GetStatus`.
package struct FingerPayload: Equatable, Sendable {
  /// How the finger differs from those that sign-in last trusted.
  package enum ChangeValue: String, CaseIterable, Sendable {
    case same
    case added
    case replaced
    case removed
  }

  package let finger: Finger
  /// In seconds since 1970. A removed finger has no date.
  package let enrolled: Int?
  package let change: ChangeValue

  package init(finger: Finger, enrolled: Int?, change: ChangeValue) {
    self.finger = finger
    self.enrolled = enrolled
    self.change = change
  }

  /// Fails for a finger that this version does not know.
  package init?(_ fields: BusDictionary) {
    guard let finger: Finger = fields.named(.finger) else { return nil }
    self.finger = finger
    enrolled = fields[.enrolled]?.integer
    // An unknown change must not look like no change.
    change = fields.named(.change) ?? .replaced
  }

  package var fields: BusDictionary {
    var fields = BusDictionary()
    fields[.finger] = .name(finger)
    fields[.enrolled] = enrolled.map(BusValue.time)
    fields[.change] = .name(change)
    return fields
  }
}
