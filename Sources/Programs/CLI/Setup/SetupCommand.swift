import FingerKeyCommandSyntax
import FingerKeyCore
import FingerKeyPAMConfiguration
import FingerKeySettings
import FingerKeySystem
import Glibc

/// Shows what would change in PAM, asks, and changes it.
@EventLoop
struct SetupCommand {
  let context: CommandContext

  private var isUndo: Bool { context.invocation.has(.undo) }
  private var isDryRun: Bool { context.invocation.has(.dryRun) }

  func run() async throws {
    guard geteuid() == 0 else {
      let flags = [CommandOption.undo, .dryRun].filter(context.invocation.has).map { " " + $0.flag }.joined()
      throw Refusal(.notAllowed, "Only root can change how people sign in; run `sudo fingerkey setup\(flags)`.")
    }
    do {
      let settings = Installation.settings
      let plan = try makePlan(settings: settings)
      let report = SetupReport(plan: plan, isUndo: isUndo, enrolledUsers: Self.enrolledUsers(settings: settings))
      if !isDryRun, !plan.changes.isEmpty {
        if !context.invocation.has(.yes) {
          context.explain(report.preview + [""])
          try await context.confirm("Make these changes?")
        }
        try apply(plan)
      }
      try finish(report)
    } catch let error as SetupError {
      try fail(error)
    }
  }

  private func makePlan(settings: [SettingsLine]) throws(SetupError) -> Plan {
    let planner = Planner(files: try Installation.setupFiles(), settings: settings, update: PamAuthUpdate.ifUsable)
    if isUndo { return planner.undo() }
    guard Installation.hasModule else { throw .missing(PAMRule.fingerkey) }
    return try planner.setup(profiles: Installation.profiles())
  }

  /// Only root can open the lock, so no user can hold it against a package's removal.
  private func apply(_ plan: Plan) throws(SetupError) {
    let lock = open("/run/fingerkey.lock", O_RDONLY | O_CREAT | O_CLOEXEC, 0o600)
    defer { close(lock) }
    flock(lock, LOCK_EX)
    try Transaction.apply(plan.changes)
  }

  private func finish(_ report: SetupReport) throws {
    let wasAsked = !isDryRun && !context.invocation.has(.yes)
    // The package's removal runs this on machines that were never set up.
    if isUndo, report.preview.isEmpty, !isDryRun, !wasAsked, !context.console.isJSON { return }
    let shown = wasAsked && !report.plan.changes.isEmpty ? [] : report.preview
    let lines = shown + (shown.isEmpty ? [] : [""]) + [report.outcome(isDryRun: isDryRun)]
    try context.console.result(lines.joined(separator: "\n"), report.json(isDryRun: isDryRun))
  }

  private func fail(_ error: SetupError) throws {
    let lines = error.lines
    let shown = context.console.isJSON ? [lines.joined(separator: " ")] : lines
    context.console.report(Failure(reason: error.name, shown.first ?? ""))
    for line in shown.dropFirst() { context.console.note(line) }
    throw QuietExit(code: 1)
  }

  /// fprintd keeps a folder for each user who has a print.
  private static func enrolledUsers(settings: [SettingsLine]) -> [String] {
    let store = settings.last { $0.key.elementsEqual("print-store".utf8) }?.value
    return Disk.names(in: store.map { String(decoding: $0, as: UTF8.self) } ?? "/var/lib/fprint")
      .filter { getpwnam($0) != nil }
  }
}

extension SetupError {
  /// The `reason` in JSON.
  fileprivate var name: String {
    switch self {
    case .missing: "not-installed"
    case .noPamAuthUpdate: "no-pam-auth-update"
    case .locallyEdited: "locally-edited"
    case .skipsChecks: "skips-check"
    case .changesPasswordSignIn: "changes-password-sign-in"
    case .changedMeanwhile, .failed, .notRolledBack: "failed"
    }
  }
}
