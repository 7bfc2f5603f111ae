import FingerKey
import FingerKeyCommandSyntax
import FingerKeyJSON
import FingerKeyPAMConfiguration
import FingerKeySystem
import Fprint

@EventLoop
struct StatusCommand {
  let context: CommandContext
  private let isSetUp: Bool = Installation.isSetUp

  func run() async throws {
    let status: Status
    do { status = try await context.client.status() } catch {
      guard error.reason == .serviceUnavailable else { throw error }
      try await reportWithoutService(error)
      throw QuietExit(code: error.reason.exitCode)
    }
    let credentials = try? await context.client.credentials()
    let live = credentials?.filter { $0.revocation == nil }
    var readerFault = status.frozen?.message
    if status.support == .noReader, readerFault == nil {
      do { _ = try await Fprintd().readers() } catch { readerFault = error.message }
    }
    let next = NextStep.after(status, readerFault: readerFault, isSetUp: isSetUp)
    let fingers: [JSON] = status.fingers.map {
      ["finger": $0.finger.rawValue, "enrolled": $0.enrolled, "change": $0.change.rawValue]
    }
    let json: JSON = [
      "user": status.user, "sign_in": status.signIn.rawValue, "reason": status.obstacle?.reason.rawValue,
      "message": status.obstacle?.message, "support": status.support?.rawValue, "readers": status.readers,
      "fingers": fingers, "misses": status.misses, "tries_left": status.triesLeft,
      "needs_password": status.needsPassword, "tokens": live?.count { $0.kind == .token },
      "keys": live?.count { $0.kind == .key },
      "protection": status.protection.rawValue, "set_up": isSetUp, "settings_error": status.settingsError, "next": next,
    ]
    let names = await fingerNames(in: status)
    guard !Task.isCancelled else { throw Refusal.stopped }
    let top = hardware(readers: readerFault == nil ? status.readers : nil, fingers: names)
    try show(top + rows(for: status, credentials: credentials, next: next), next: next, json)
  }

  private func fingerNames(in status: Status) async -> [String]? {
    guard status.enrollment != nil else {
      return status.frozen == nil ? try? await context.readPrints().shortNames : nil
    }
    return status.fingers.map {
      $0.finger.shortName + ($0.change == .same || !status.hasTrustedFingers ? "" : " (\($0.change.rawValue))")
    }
  }

  private func rows(for status: Status, credentials: [Credential]?, next: String) -> [[String]] {
    let obstacle = status.obstacle.flatMap { $0 == Refusal(.notEnabled) ? nil : $0 }
    var rows = [["Sign-in", status.signIn == .on && obstacle != nil ? "on, but blocked" : status.signIn.rawValue]]
    if let obstacle, obstacle.message != next, status.enableBlocker == nil { rows.append(["", obstacle.message]) }
    if status.misses > 0 { rows.append(["Misses", "\(status.misses) in a row"]) }
    rows.append(setUpRow)
    if let credentials {
      rows.append(["Tokens", summary(of: .token, in: credentials)])
      if credentials.contains(where: { $0.kind == .key }) { rows.append(["Keys", summary(of: .key, in: credentials)]) }
      rows.append([
        "Secrets", "sealed with " + (status.protection == .tpm ? "the TPM" : "a key that only root can read (no TPM)"),
      ])
    }
    if let fault = status.settingsError { rows.append(["Settings", fault]) }
    return rows
  }

  private func summary(of kind: CredentialKind, in credentials: [Credential]) -> String {
    let live = credentials.count { $0.kind == kind && $0.revocation == nil }
    let all = credentials.count { $0.kind == kind }
    return (live > 0 ? "\(live)" : "none")
      + (all > live ? "; \(all - live) erased or expired, see `fingerkey \(kind.rawValue) list`" : "")
  }

  /// fprintd alone still knows the readers and the fingers.
  private func reportWithoutService(_ refusal: Refusal) async throws {
    var next = "See `systemctl status fingerkeyd`, or run `fingerkey doctor`. Your password works as usual."
    var readers: [String]?
    var prints: [ReaderPrints]?
    do {
      readers = try await Fprintd().readers().map(\.name)
      prints = try await context.readPrints()
    } catch let error as FprintError where readers == nil || error.frozen != nil {
      next = error.message + " " + next
    } catch {
      // The rows say that there is no reader, or that the fingers are unknown.
    }
    let fingers = prints.map { Set($0.flatMap(\.fingers)).sorted() }
    guard !Task.isCancelled else { throw Refusal.stopped }
    let json: JSON = [
      "user": context.user, "reason": refusal.reason.rawValue, "message": refusal.message, "readers": readers,
      "fingers": fingers?.map { ["finger": $0.rawValue] as JSON }, "set_up": isSetUp, "next": next,
    ]
    let signIn = ["Sign-in", "unavailable: the fingerkey service does not answer"]
    try show(hardware(readers: readers, fingers: prints?.shortNames) + [signIn, setUpRow], next: next, json)
  }

  private func hardware(readers: [String]?, fingers: [String]?) -> [[String]] {
    let names = readers.map { $0.isEmpty ? ["none found"] : $0 } ?? ["unknown"]
    return [["User", context.user]] + names.map { ["Reader", $0] }
      + [["Fingers", fingers.map { $0.isEmpty ? "none" : $0.joined(separator: ", ") } ?? "unknown"]]
  }

  private var setUpRow: [String] { ["PAM", isSetUp ? "set up" : "not set up, so no prompt asks for a finger"] }

  private func show(_ rows: [[String]], next: String, _ json: JSON) throws {
    let lines = Layout.columns(rows) + ["", Style.bold.apply(to: "Next:", on: .output) + " " + next]
    try context.console.result(lines.joined(separator: "\n"), json)
  }
}
