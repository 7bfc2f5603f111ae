/// The titles of audit events in `fingerkey-settings`. `{name}` is an app or a PAM service.
package enum SettingsActivityMessage {
  package static let match: Message = Message(
    "settings-activity.match",
    "Finger matched")

  package static func matchFor(name: String) -> Message {
    Message(
      "settings-activity.match-for",
      "Finger matched for {name}",
      ["name": name])
  }

  package static let miss: Message = Message(
    "settings-activity.miss",
    "Finger did not match")

  package static func missFor(name: String) -> Message {
    Message(
      "settings-activity.miss-for",
      "Finger did not match for {name}",
      ["name": name])
  }

  package static let signInTurnedOn: Message = Message(
    "settings-activity.sign-in-turned-on",
    "Sign-in turned on")

  package static func signInTurnedOnFor(name: String) -> Message {
    Message(
      "settings-activity.sign-in-turned-on-for",
      "Sign-in turned on for {name}",
      ["name": name])
  }

  package static let signInTurnedOff: Message = Message(
    "settings-activity.sign-in-turned-off",
    "Sign-in turned off")

  package static func signInTurnedOffFor(name: String) -> Message {
    Message(
      "settings-activity.sign-in-turned-off-for",
      "Sign-in turned off for {name}",
      ["name": name])
  }

  package static let signInRevoked: Message = Message(
    "settings-activity.sign-in-revoked",
    "Sign-in revoked")

  package static func signInRevokedFor(name: String) -> Message {
    Message(
      "settings-activity.sign-in-revoked-for",
      "Sign-in revoked for {name}",
      ["name": name])
  }

  package static let locked: Message = Message(
    "settings-activity.locked",
    "Finger locked")

  package static func lockedFor(name: String) -> Message {
    Message(
      "settings-activity.locked-for",
      "Finger locked for {name}",
      ["name": name])
  }

  package static let unlocked: Message = Message(
    "settings-activity.unlocked",
    "Finger unlocked")

  package static func unlockedFor(name: String) -> Message {
    Message(
      "settings-activity.unlocked-for",
      "Finger unlocked for {name}",
      ["name": name])
  }

  package static let fallback: Message = Message(
    "settings-activity.fallback",
    "Ended without a match")

  package static func fallbackFor(name: String) -> Message {
    Message(
      "settings-activity.fallback-for",
      "Ended without a match for {name}",
      ["name": name])
  }

  package static let passwordUsed: Message = Message(
    "settings-activity.password-used",
    "Password used")

  package static func passwordUsedFor(name: String) -> Message {
    Message(
      "settings-activity.password-used-for",
      "Password used for {name}",
      ["name": name])
  }

  package static let wrongPassword: Message = Message(
    "settings-activity.wrong-password",
    "Wrong password")

  package static func wrongPasswordFor(name: String) -> Message {
    Message(
      "settings-activity.wrong-password-for",
      "Wrong password for {name}",
      ["name": name])
  }

  package static let refreshed: Message = Message(
    "settings-activity.refreshed",
    "Token refreshed")

  package static func refreshedFor(name: String) -> Message {
    Message(
      "settings-activity.refreshed-for",
      "Token refreshed for {name}",
      ["name": name])
  }

  package static let eventsDropped: Message = Message(
    "settings-activity.events-dropped",
    "Events dropped")

  package static func eventsDroppedFor(name: String) -> Message {
    Message(
      "settings-activity.events-dropped-for",
      "Events dropped for {name}",
      ["name": name])
  }

  package static func unknownEvent(event: String) -> Message {
    Message(
      "settings-activity.unknown-event",
      "{event}",
      ["event": event])
  }

  package static func unknownEventFor(event: String, name: String) -> Message {
    Message(
      "settings-activity.unknown-event-for",
      "{event} for {name}",
      ["event": event, "name": name])
  }

  // MARK: Lasting credentials

  package static let suspended: Message = Message("settings-activity.suspended", "Finger suspended")
  package static let resumed: Message = Message("settings-activity.resumed", "Finger trusted again")
  package static let approvedUse: Message = Message("settings-activity.approved-use", "Earlier approval used")

  package static func suspendedFor(name: String) -> Message {
    Message("settings-activity.suspended-for", "Finger suspended for {name}", ["name": name])
  }

  package static func resumedFor(name: String) -> Message {
    Message("settings-activity.resumed-for", "Finger trusted again for {name}", ["name": name])
  }

  package static func approvedUseFor(name: String) -> Message {
    Message("settings-activity.approved-use-for", "Earlier approval used for {name}", ["name": name])
  }
}
