import FingerKey
import FingerKeyCommandSyntax
import FingerKeyMessages
import FingerKeyPAMConfiguration
import FingerKeySystem
import Fprint

/// `enable`, `disable`, `lock`, `unlock` and `revoke`.
@EventLoop
struct SignInCommands {
  let context: CommandContext

  func enable() async throws {
    var status = try await readyStatus()
    if status.support == .notEnrolled {
      guard try await context.offer("No finger is enrolled yet. Enroll one now?") else { throw Refusal(.notEnrolled) }
      try await EnrollCommand(context: context).enroll()
      status = try await readyStatus()
    }
    // Without it the service would trust whatever is enrolled by then, not what is shown here.
    guard let enrollment = status.enrollment else { throw status.printStoreFault ?? Refusal(.enrollmentUnknown) }
    context.explain(Self.describe(status))
    let password = try await context.readPassword()
    try await context.client.enable(password: password, enrollment: enrollment, prompt: context.prompt)
    try context.console.result("Fingerprint sign-in is on.", ["sign_in": "on"])
    if !Installation.isSetUp { context.console.note("Next: " + NextStep.setUp) }
  }

  func disable() async throws {
    let wasOff = try await context.client.status(readers: false).signIn == .off
    if !wasOff { try await context.client.disable(password: await context.readPassword()) }
    try context.console.result(
      wasOff ? "Fingerprint sign-in is already off." : "Fingerprint sign-in is off. Fingers and tokens are kept.",
      ["sign_in": "off"])
  }

  func lock() async throws {
    try await context.client.lock()
    try context.console.result(
      "The finger is locked until you sign in with the password, or run `fingerkey unlock`.", ["locked": true])
  }

  func unlock() async throws {
    // Asked first, so that nobody types a password for a service that is not there.
    let status = try await context.client.status(readers: false)
    if status.obstacle == .accountHasNoPassword { throw Refusal.accountHasNoPassword }
    try await context.client.unlock(password: await context.readPassword())
    try context.console.result("The finger is unlocked.", ["locked": false])
    if status.signIn == .revoked { context.console.note("Sign-in stays revoked until you run `fingerkey enable`.") }
  }

  func revoke() async throws {
    let count = try await context.client.revoke(user: context.user)
    try context.console.result(
      "Revoked \(Layout.count(count, "credential")) of \(context.user.printable).",
      ["user": context.user, "revoked": count])
  }

  /// The fingers that enabling will trust, with those marked that sign-in did not trust before.
  nonisolated static func describe(_ status: Status) -> [String] {
    let fingers = status.fingers
    let user = status.user
    let marks: [Status.EnrolledFinger.Change: String] =
      status.hasTrustedFingers ? [.added: "<- NEW", .replaced: "<- REPLACED"] : [:]
    let rows = fingers.filter { $0.change != .removed }.map {
      [$0.finger.shortName, $0.enrolled.map { "enrolled " + Layout.date($0) } ?? "", marks[$0.change] ?? ""]
    }
    var lines = ["These fingers will sign in as \(user):"] + Layout.columns(rows).map { "  " + $0 }
    let removed = fingers.filter { $0.change == .removed }.map(\.finger.shortName)
    if !removed.isEmpty { lines.append("Removed since last time: \(removed.joined(separator: ", ")).") }
    if fingers.contains(where: { marks[$0.change] != nil }) {
      lines.append("If you did not enroll a marked finger, press Ctrl-C and run `fingerkey delete` on it.")
    }
    return lines
  }

  /// Refuses what neither a password nor a new finger would mend, before either is asked for.
  private func readyStatus() async throws -> Status {
    let status = try await context.client.status()
    if let enableBlocker = status.enableBlocker { throw enableBlocker }
    if let frozen = status.frozen { throw frozen }
    guard status.support == .noReader else { return status }
    _ = try await Fprintd().readers()  // Its error tells a missing fprintd from a missing reader.
    throw FprintError(.noReader)
  }
}
