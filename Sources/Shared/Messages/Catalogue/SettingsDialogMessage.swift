/// What the dialog of `fingerkey-settings` says.
package enum SettingsDialogMessage {
  // MARK: Turning sign-in on

  package static let turnOnText: Message = Message(
    "settings-dialog.turn-on-text",
    "Enter your password, then confirm with a finger.")

  package static let continueButton: Message = Message(
    "settings-dialog.continue-button",
    "C_ontinue")

  package static let confirmHeading: Message = Message(
    "settings-dialog.confirm-heading",
    "Confirm With a Finger")

  package static let stillOffHeading: Message = Message(
    "settings-dialog.still-off-heading",
    "Sign-In Is Still Off")

  package static func trustedFingers(user: String) -> Message {
    Message(
      "settings-dialog.trusted-fingers",
      "These fingers will sign in as {user}",
      ["user": user])
  }

  package static func fingerWithDate(finger: String, date: String) -> Message {
    Message(
      "settings-dialog.finger-with-date",
      "{finger}, added {date}",
      ["finger": finger, "date": date])
  }

  package static func newFinger(finger: String) -> Message {
    Message(
      "settings-dialog.new-finger",
      "{finger} (new)",
      ["finger": finger])
  }

  package static func newFingerWithDate(finger: String, date: String) -> Message {
    Message(
      "settings-dialog.new-finger-with-date",
      "{finger}, added {date} (new)",
      ["finger": finger, "date": date])
  }

  package static func replacedFinger(finger: String) -> Message {
    Message(
      "settings-dialog.replaced-finger",
      "{finger} (replaced)",
      ["finger": finger])
  }

  package static func replacedFingerWithDate(finger: String, date: String) -> Message {
    Message(
      "settings-dialog.replaced-finger-with-date",
      "{finger}, added {date} (replaced)",
      ["finger": finger, "date": date])
  }

  package static let markedFingerAdvice: Message = Message(
    "settings-dialog.marked-finger-advice",
    "If you did not add a marked finger, remove it first.")

  // MARK: Turning sign-in off, and unlocking

  package static let turnOffHeading: Message = Message(
    "settings-dialog.turn-off-heading",
    "Turn Off Fingerprint Sign-In")

  package static let turnOffText: Message = Message(
    "settings-dialog.turn-off-text",
    "Your fingers stay enrolled, and apps keep using them.")

  package static let turnOffButton: Message = Message(
    "settings-dialog.turn-off-button",
    "_Turn Off")

  package static let unlockHeading: Message = Message(
    "settings-dialog.unlock-heading",
    "Unlock Fingerprint")

  // MARK: Adding a finger

  package static let addFingerHeading: Message = Message(
    "settings-dialog.add-finger-heading",
    "Add a Finger")

  package static let chooseFinger: Message = Message(
    "settings-dialog.choose-finger",
    "Choose the finger to enroll.")

  package static let fingerMenu: Message = Message(
    "settings-dialog.finger-menu",
    "Finger")

  package static func fingerOnReader(finger: String, reader: String) -> Message {
    Message(
      "settings-dialog.finger-on-reader",
      "{finger} on {reader}",
      ["finger": finger, "reader": reader])
  }

  package static let startButton: Message = Message(
    "settings-dialog.start-button",
    "_Start")

  package static let waitingForPermission: Message = Message(
    "settings-dialog.waiting-for-permission",
    "Waiting for permission…")

  package static let progressBar: Message = Message(
    "settings-dialog.progress-bar",
    "Progress")

  package static func stagesDone(done: Int, total: Int) -> Message {
    Message(
      "settings-dialog.stages-done",
      "{done} of {total}",
      ["done": done, "total": total])
  }

  package static let noFingerAddedHeading: Message = Message(
    "settings-dialog.no-finger-added-heading",
    "No Finger Was Added")

  // MARK: Removing a finger or an app's credential

  package static let removeFingerHeading: Message = Message(
    "settings-dialog.remove-finger-heading",
    "Remove This Finger?")

  package static func removeFingerText(finger: String) -> Message {
    Message(
      "settings-dialog.remove-finger-text",
      "Your {finger} will no longer be recognised.",
      ["finger": finger])
  }

  package static let fingerNotRemovedHeading: Message = Message(
    "settings-dialog.finger-not-removed-heading",
    "Removing Failed")

  package static let removeCredentialHeading: Message = Message(
    "settings-dialog.remove-credential-heading",
    "Stop Using Fingerprint in This App?")

  package static let credentialNotRemovedHeading: Message = Message(
    "settings-dialog.credential-not-removed-heading",
    "Nothing Was Removed")

  package static let removeButton: Message = Message(
    "settings-dialog.remove-button",
    "_Remove")

  package static let removing: Message = Message(
    "settings-dialog.removing",
    "Removing…")

  // MARK: What a change to the fingers revokes

  package static let revocations: Message = Message(
    "settings-dialog.revocations",
    "Any change to the fingers revokes and erases")

  package static let signInRevocation: Message = Message(
    "settings-dialog.sign-in-revocation",
    "Fingerprint sign-in, until you turn it on again")

  package static func moreRevocations(count: Int) -> Message {
    Message(
      "settings-dialog.more-revocations",
      one: "and {count} more",
      other: "and {count} more",
      count: count)
  }
}
