import FingerKey
import FingerKeyMessages

/// One of the fingers that turning sign-in on would trust, as the dialog lists it.
package struct TrustedFingerLine: Equatable, Sendable {
  package let text: String
  /// Whether the finger was added or replaced since sign-in last trusted the fingers.
  package let isMarked: Bool

  /// Returns a line for each finger that is enrolled.
  package static func lines(for status: Status) -> [TrustedFingerLine] {
    status.fingers.compactMap { entry in
      line(for: entry, marksChanges: status.hasTrustedFingers)
    }
  }

  private static func line(
    for entry: Status.EnrolledFinger,
    marksChanges: Bool
  ) -> TrustedFingerLine? {
    let finger = entry.finger.messages.title
    let date = entry.enrolled.map(dateText)
    switch entry.change {
    case .removed:
      return nil
    case .added where marksChanges:
      return TrustedFingerLine(text: new(finger, date: date).text, isMarked: true)
    case .replaced where marksChanges:
      return TrustedFingerLine(text: replaced(finger, date: date).text, isMarked: true)
    case .same, .added, .replaced:
      return TrustedFingerLine(text: unmarked(finger, date: date).text, isMarked: false)
    }
  }

  private static func unmarked(_ finger: Message, date: String?) -> Message {
    guard let date else {
      return finger
    }
    return SettingsDialogMessage.fingerWithDate(finger: finger.text, date: date)
  }

  private static func new(_ finger: Message, date: String?) -> Message {
    guard let date else {
      return SettingsDialogMessage.newFinger(finger: finger.text)
    }
    return SettingsDialogMessage.newFingerWithDate(finger: finger.text, date: date)
  }

  private static func replaced(_ finger: Message, date: String?) -> Message {
    guard let date else {
      return SettingsDialogMessage.replacedFinger(finger: finger.text)
    }
    return SettingsDialogMessage.replacedFingerWithDate(finger: finger.text, date: date)
  }
}
