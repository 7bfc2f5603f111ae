/// What the page of `fingerkey-settings` says.
package enum SettingsWindowMessage {
  // MARK: The switch

  package static let signInSwitch: Message = Message(
    "settings-window.sign-in-switch",
    "Fingerprint Sign-In")

  package static let notAvailable: Message = Message(
    "settings-window.not-available",
    "Not available")

  package static let turnOnToAddFinger: Message = Message(
    "settings-window.turn-on-to-add-finger",
    "Turn it on to add your first finger")

  package static let signInPurpose: Message = Message(
    "settings-window.sign-in-purpose",
    "Use a finger for sudo, the login and the lock screen")

  // MARK: Problems

  package static let statusUnreadableTitle: Message = Message(
    "settings-window.status-unreadable-title",
    "The Status Cannot Be Read")

  package static let notSetUpTitle: Message = Message(
    "settings-window.not-set-up-title",
    "One Step Is Left")

  package static let notSetUpDetail: Message = Message(
    "settings-window.not-set-up-detail",
    "Sudo, the login and the lock screen do not ask for a finger yet.")

  package static let unusableTitle: Message = Message(
    "settings-window.unusable-title",
    "Fingerprint Cannot Be Used")

  package static let unusableNowTitle: Message = Message(
    "settings-window.unusable-now-title",
    "Fingerprint Cannot Be Used Now")

  package static let turnedOffTitle: Message = Message(
    "settings-window.turned-off-title",
    "Sign-In Was Turned Off")

  package static let passwordNeededTitle: Message = Message(
    "settings-window.password-needed-title",
    "Your Password Is Needed")

  package static let passwordNeededDetail: Message = Message(
    "settings-window.password-needed-detail",
    "Give it once to use your finger again.")

  package static let unlockButton: Message = Message(
    "settings-window.unlock-button",
    "_Unlock…")

  package static let turnOnAgainButton: Message = Message(
    "settings-window.turn-on-again-button",
    "_Turn On Again…")

  // MARK: Fingers

  package static let fingersTitle: Message = Message(
    "settings-window.fingers-title",
    "Fingers")

  package static let addFingerButton: Message = Message(
    "settings-window.add-finger-button",
    "_Add Finger…")

  package static let noFingers: Message = Message(
    "settings-window.no-fingers",
    "No finger is enrolled")

  package static func added(date: String) -> Message {
    Message(
      "settings-window.added",
      "Added {date}",
      ["date": date])
  }

  package static func removeFingerButton(finger: String) -> Message {
    Message(
      "settings-window.remove-finger-button",
      "Remove the {finger}",
      ["finger": finger])
  }

  package static let otherPrintsTitle: Message = Message(
    "settings-window.other-prints-title",
    "Other Prints")

  package static let otherPrintAdvice: Message = Message(
    "settings-window.other-print-advice",
    "Remove it with “fingerkey delete --all” in a terminal.")

  // MARK: Apps and keys

  package static let appsTitle: Message = Message(
    "settings-window.apps-title",
    "Apps")

  package static let noApps: Message = Message(
    "settings-window.no-apps",
    "No app uses your finger yet")

  package static let keysTitle: Message = Message(
    "settings-window.keys-title",
    "Keys")

  package static let noKeys: Message = Message(
    "settings-window.no-keys",
    "No app has a key")

  package static let revoked: Message = Message(
    "settings-window.revoked",
    "Revoked.")

  package static func lastUsed(date: String) -> Message {
    Message(
      "settings-window.last-used",
      "Last used {date}",
      ["date": date])
  }

  package static func lastUsedByAccount(account: String, date: String) -> Message {
    Message(
      "settings-window.last-used-by-account",
      "{account} · Last used {date}",
      ["account": account, "date": date])
  }

  package static func ends(date: String) -> Message {
    Message(
      "settings-window.ends",
      "Ends {date}",
      ["date": date])
  }

  package static func endsIfUnused(date: String) -> Message {
    Message(
      "settings-window.ends-if-unused",
      "Ends {date} if it is not used",
      ["date": date])
  }

  package static func endsIfUnusedOrAtLatest(date: String, latest: String) -> Message {
    Message(
      "settings-window.ends-if-unused-or-at-latest",
      "Ends {date} if it is not used, and {latest} at the latest",
      ["date": date, "latest": latest])
  }

  // MARK: Secrets

  package static let secretsTitle: Message = Message(
    "settings-window.secrets-title",
    "Secrets")

  package static let tpmTitle: Message = Message(
    "settings-window.tpm-title",
    "Held by the TPM")

  package static let tpmDetail: Message = Message(
    "settings-window.tpm-detail",
    "New secrets are sealed by this machine's security chip")

  package static let hostKeyTitle: Message = Message(
    "settings-window.host-key-title",
    "Held by the host key")

  package static let hostKeyDetail: Message = Message(
    "settings-window.host-key-detail",
    "New secrets are sealed with a file that only root can read")

  // MARK: Recent activity

  package static let activityTitle: Message = Message(
    "settings-window.activity-title",
    "Recent Activity")

  package static let noActivity: Message = Message(
    "settings-window.no-activity",
    "Nothing yet")
}
