import FingerKey
import FingerKeyMessages
import FingerKeyPAMConfiguration
import FingerKeySystem
import Fprint

/// `enable`, `trust`, `disable`, `lock`, `unlock` and `revoke`.
@EventLoop
struct SignInCommands {
  let context: CommandContext

  func enable() async throws {
    try await turnOn()
    if !Installation.isSetUp {
      context.console.suggest(.advice(StatusMessage.setUp))
    }
  }

  /// Turns sign-in on, and suggests no further step.
  func turnOn() async throws {
    var status = try await statusForEnabling()
    if status.support == .notEnrolled {
      let wantsToEnroll = try await context.offer(CommandMessage.offerToEnroll)
      guard wantsToEnroll else { throw Refusal(.notEnrolled) }
      try await EnrollCommand(context: context).enroll()
      status = try await statusForEnabling()
    }
    let enrollment = try review(status, resuming: await suspendedCredentials())
    let password = try await context.readPassword()
    try await context.client.enable(
      password: password,
      enrollment: enrollment,
      prompt: context.prompt)
    await forgetEndedSuspensions()
    try context.console.result(CommandMessage.signInIsOn, ["sign_in": "on"])
  }

  func trust() async throws {
    let suspended = try await suspendedCredentials()
    if suspended.isEmpty {
      try context.console.result(LastingCommandMessage.nothingSuspended, ["resumed": 0])
      return
    }
    let status = try await context.client.status()
    if let frozen = status.frozen { throw frozen }
    if status.support == .noReader { throw Refusal(.noReader) }
    if status.support == .notEnrolled { throw Refusal(.notEnrolled) }

    let enrollment = try review(status, heading: LastingCommandMessage.fingersToTrust, resuming: suspended)
    let password = try await context.readPassword()
    try await context.client.trust(password: password, enrollment: enrollment, prompt: context.prompt)
    await forgetEndedSuspensions()
    try context.console.result(LastingCommandMessage.resumed(count: suspended.total), ["resumed": suspended.total])
    if status.signIn == .revoked {
      context.console.suggest(.advice(StatusMessage.enableAgain))
    }
  }

  func disable() async throws {
    let status = try await context.client.status(readers: false)
    if status.signIn == .off {
      try context.console.result(CommandMessage.signInWasAlreadyOff, ["sign_in": "off"])
      return
    }
    let password = try await context.readPassword()
    try await context.client.disable(password: password)
    try context.console.result(CommandMessage.signInIsOff, ["sign_in": "off"])
  }

  func lock() async throws {
    try await context.client.lock()
    try context.console.result(CommandMessage.locked, ["locked": true])
  }

  func unlock() async throws {
    // The status comes first, so that nobody types a password for a service that is not there.
    let status = try await context.client.status(readers: false)
    if let obstacle = status.obstacle, obstacle.has(RefusalMessage.accountHasNoPassword) {
      throw obstacle
    }
    let password = try await context.readPassword()
    try await context.client.unlock(password: password)
    try context.console.result(CommandMessage.unlocked, ["locked": false])
    if status.signIn == .revoked {
      context.console.note(CommandMessage.signInStaysRevoked)
    }
  }

  func revoke() async throws {
    let count = try await context.client.revoke(user: context.user)
    try context.console.result(
      CommandMessage.revoked(count: count, user: context.user),
      ["user": context.user, "revoked": count])
  }

  private func suspendedCredentials() async throws(Refusal) -> [LastingCredential] {
    try await context.client.lastingCredentials().filter(\.waitsForTrust)
  }

  /// Lets the desktop announce the next suspension.
  private func forgetEndedSuspensions() async {
    guard context.otherUser == nil, let lasting = try? await context.client.lastingCredentials() else { return }
    KnownRevocations().forgetEndedSuspensions(among: lasting)
  }

  /// Shows the fingers. The result makes the service trust these, and not any that are enrolled later.
  private func review(_ status: Status, heading: Message? = nil, resuming suspended: [LastingCredential])
    throws(Refusal) -> String
  {
    guard let enrollment = status.enrollment else {
      throw status.printStoreFault ?? Refusal(.enrollmentUnknown)
    }
    context.explain(FingerReview.lines(for: status, heading: heading))
    context.explain(suspended.lines(under: LastingCommandMessage.fingersWillOpen))
    return enrollment
  }

  /// Returns the status. It throws for an obstacle that neither a password nor a new finger would remove.
  private func statusForEnabling() async throws -> Status {
    let status = try await context.client.status()
    if let blocker = status.enableBlocker { throw blocker }
    if let frozen = status.frozen { throw frozen }
    if status.support == .noReader {
      // If fprintd itself is missing, this throws an error that says so.
      _ = try await Fprintd().readers()
      throw FprintError(.noReader)
    }
    return status
  }
}
