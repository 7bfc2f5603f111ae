/// The tables of `fingerkey log` and `fingerkey stats`.
package enum ActivityMessage {
  // MARK: The log

  package static let timeHeading: Message = Message(
    "activity.time-heading",
    "TIME")

  package static let eventHeading: Message = Message(
    "activity.event-heading",
    "EVENT")

  package static let subjectHeading: Message = Message(
    "activity.subject-heading",
    "FOR")

  package static let reasonHeading: Message = Message(
    "activity.reason-heading",
    "REASON")

  package static let programHeading: Message = Message(
    "activity.program-heading",
    "ASKED BY")

  package static let nothingLogged: Message = Message(
    "activity.nothing-logged",
    "Nothing is logged yet.")

  // MARK: Events

  package static let enabled: Message = Message(
    "activity.enabled",
    "enabled")

  package static let stored: Message = Message(
    "activity.stored",
    "stored")

  package static let disabled: Message = Message(
    "activity.disabled",
    "disabled")

  package static let deleted: Message = Message(
    "activity.deleted",
    "deleted")

  package static let match: Message = Message(
    "activity.match",
    "match")

  package static let miss: Message = Message(
    "activity.miss",
    "miss")

  package static let loginFailed: Message = Message(
    "activity.login-failed",
    "login failed")

  package static let fellBack: Message = Message(
    "activity.fell-back",
    "fell back")

  package static let revoked: Message = Message(
    "activity.revoked",
    "revoked")

  package static let locked: Message = Message(
    "activity.locked",
    "locked")

  package static let unlocked: Message = Message(
    "activity.unlocked",
    "unlocked")

  package static let tokenRefreshed: Message = Message(
    "activity.token-refreshed",
    "token refreshed")

  package static let passwordLogin: Message = Message(
    "activity.password-login",
    "password login")

  package static let passwordRejected: Message = Message(
    "activity.password-rejected",
    "password rejected")

  package static let eventsDropped: Message = Message(
    "activity.events-dropped",
    "events dropped")

  // MARK: The statistics

  package static let periodHeading: Message = Message(
    "activity.period-heading",
    "LAST 30 DAYS")

  package static let valueHeading: Message = Message(
    "activity.value-heading",
    "VALUE")

  package static let aimHeading: Message = Message(
    "activity.aim-heading",
    "AIM")

  package static let matches: Message = Message(
    "activity.matches",
    "Matches")

  package static let misses: Message = Message(
    "activity.misses",
    "Misses")

  package static let successRate: Message = Message(
    "activity.success-rate",
    "Success rate")

  package static let missRate: Message = Message(
    "activity.miss-rate",
    "Misses per 100 matches")

  package static let fingerShare: Message = Message(
    "activity.finger-share",
    "Sign-ins by finger")

  package static let fallbackShare: Message = Message(
    "activity.fallback-share",
    "Prompts without a match")

  package static let meanTime: Message = Message(
    "activity.mean-time",
    "Mean time to a match")

  package static func percent(number: String) -> Message {
    Message(
      "activity.percent",
      "{number}%",
      ["number": number])
  }

  package static func seconds(number: String) -> Message {
    Message(
      "activity.seconds",
      "{number} s",
      ["number": number])
  }

  package static func under(number: Int) -> Message {
    Message(
      "activity.under",
      "under {number}",
      ["number": number])
  }

  package static func underPercent(number: Int) -> Message {
    Message(
      "activity.under-percent",
      "under {number}%",
      ["number": number])
  }

  package static func underSeconds(number: Int) -> Message {
    Message(
      "activity.under-seconds",
      "under {number} s",
      ["number": number])
  }

  // MARK: Lasting credentials

  package static let suspended: Message = Message("activity.suspended", "suspended")
  package static let resumed: Message = Message("activity.resumed", "resumed")
  package static let approvedUse: Message = Message("activity.approved-use", "same job")

  package static func programRunBy(program: String, starter: String) -> Message {
    Message(
      "activity.program-run-by",
      "{program}, run by {starter}",
      ["program": program, "starter": starter])
  }
}
