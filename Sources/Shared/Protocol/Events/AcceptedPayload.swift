import FingerKeyDBus

/// The event `accepted`: a call that needs a touch has arrived.
package struct AcceptedPayload: EventPayload, Equatable {
  /// The seconds that the prompt may take.
  package let timeout: Int
  /// Whether the user has, or had, this credential.
  package let isEnabled: Bool
  /// Whether `NoteSignIn` would have nothing to do, so that a PAM host can save that call.
  package let skipsPasswordReport: Bool
  /// Whether the call outlasts its time-out, as the caller has asked.
  package var keepsListening: Bool = false
  /// Whether the caller is a login program, as opposed to a lock screen or a command.
  package var isAtGreeter: Bool = false

  package init(timeout: Int, isEnabled: Bool, skipsPasswordReport: Bool) {
    self.timeout = timeout
    self.isEnabled = isEnabled
    self.skipsPasswordReport = skipsPasswordReport
  }

  /// Fails if there is no time-out.
  package init?(_ fields: BusDictionary) {
    guard let timeout = fields[.timeout]?.integer else { return nil }
    self.timeout = timeout
    isEnabled = fields[.enabled]?.bool ?? false
    skipsPasswordReport = fields[.skipNote]?.bool ?? false
    keepsListening = fields[.keepsListening]?.bool ?? false
    isAtGreeter = fields[.atGreeter]?.bool ?? false
  }

  package var event: EventName { .accepted }

  package var fields: BusDictionary {
    var fields = BusDictionary()
    fields[.timeout] = .count(timeout)
    fields[.enabled] = .bool(isEnabled)
    fields[.skipNote] = .bool(skipsPasswordReport)
    fields[.keepsListening] = .bool(keepsListening)
    fields[.atGreeter] = .bool(isAtGreeter)
    return fields
  }
}
