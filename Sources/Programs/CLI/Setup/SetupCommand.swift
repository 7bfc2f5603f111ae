import FingerKeyCommandSyntax
import FingerKeyCore
import FingerKeyMessages
import FingerKeyPAMConfiguration
import FingerKeySettings
import FingerKeySystem
import Glibc

/// `fingerkey setup`: shows what would change in PAM, asks for confirmation, and makes the changes.
@EventLoop
struct SetupCommand {
  /// Only root can open this file, so no user can hold the lock and block the removal of the package.
  private static let lockPath: String = "/run/fingerkey.lock"

  let context: CommandContext
  /// The guided setup takes the next steps itself.
  var suggestsNextStep: Bool = true

  private var isUndo: Bool {
    context.invocation.has(.undo)
  }

  private var isDryRun: Bool {
    context.invocation.has(.dryRun)
  }

  /// Whether the user has agreed in advance, with `--yes`.
  private var isConfirmed: Bool {
    context.invocation.has(.yes)
  }

  /// Whether a person has typed the command without root, and with no option that is only about PAM.
  private var isGuided: Bool {
    if geteuid() == 0 { return false }
    if isUndo || isDryRun { return false }
    return context.isInteractive
  }

  func run() async throws {
    if isGuided {
      return try await GuidedSetup(context: context).run()
    }
    guard geteuid() == 0 else {
      throw Refusal(.notAllowed, SetupMessage.needsRoot(command: commandForRoot))
    }
    do {
      try await planAndApply()
    } catch let error as SetupError {
      show(error)
      throw QuietExit(code: 1)
    }
  }

  private var commandForRoot: String {
    var command = "sudo fingerkey setup"
    for option in [CommandOption.undo, .dryRun] where context.invocation.has(option) {
      command += " " + option.flag
    }
    return command
  }

  private func planAndApply() async throws {
    let report = try Self.makeReport(isUndo: isUndo, isDryRun: isDryRun)
    let needsQuestion = report.changesFiles && !isConfirmed
    if needsQuestion {
      context.explain(report.preview + [""])
      try await context.confirm(SetupMessage.confirmChanges.text)
    }
    if !isDryRun {
      try Self.apply(report)
    }
    try showResult(report, previewWasShown: needsQuestion)
  }

  static func makeReport(isUndo: Bool, isDryRun: Bool) throws(SetupError) -> SetupReport {
    let plan = try makePlan(isUndo: isUndo)
    let notes = isUndo ? plan.undoNotes : plan.setupNotes(enrolledUsers: enrolledUsers)
    return SetupReport(plan: plan, isUndo: isUndo, isDryRun: isDryRun, notes: notes)
  }

  private static func makePlan(isUndo: Bool) throws(SetupError) -> SetupPlan {
    let planner = SetupPlanner(Installation.machineState())
    if isUndo { return planner.undo() }

    guard Installation.hasModule else { throw .missing(PAMRule.fingerkey) }
    let profiles = try Installation.profiles()
    return try planner.setup(profiles: profiles)
  }

  static func apply(_ report: SetupReport) throws(SetupError) {
    let lock = open(Self.lockPath, O_RDONLY | O_CREAT | O_CLOEXEC, 0o600)
    defer { close(lock) }
    let isLocked = lock >= 0 && flock(lock, LOCK_EX) == 0
    // An undo must also work in a rescue shell, where `/run` may be read-only and nothing else runs.
    guard isLocked || report.isUndo else {
      throw .failed(SetupMessage.cannotWrite(path: Self.lockPath, error: Errno().description))
    }
    try SetupInstaller.apply(report.plan)
  }

  private func showResult(_ report: SetupReport, previewWasShown: Bool) throws {
    let preview = report.preview
    // Removing the package runs an undo even on a machine that was never set up. That prints nothing.
    if isUnattendedUndo, preview.isEmpty { return }

    var lines: [String] = []
    if !previewWasShown, !preview.isEmpty {
      lines = preview + [""]
    }
    let outcome = report.outcome.filter { suggestsNextStep || $0 != SetupMessage.nextStep }
    lines += outcome.map(\.text)
    try context.console.result(lines.joined(separator: "\n"), report.json)
  }

  /// Whether this is `setup --undo --yes`, as the package's removal script runs it.
  private var isUnattendedUndo: Bool {
    if isDryRun { return false }
    if context.console.isJSON { return false }
    return isUndo && isConfirmed
  }

  private func show(_ error: SetupError) {
    var lines = error.lines
    // JSON has only one field for the text.
    if context.console.isJSON {
      lines = [lines.joined(separator: " ")]
    }
    context.console.report(CommandFailure(reason: error.jsonReason, lines.first ?? ""))
    for line in lines.dropFirst() {
      context.console.note(line)
    }
  }

  /// The users who have a print. fprintd keeps one folder for each of them.
  private static var enrolledUsers: [String] {
    let line = Installation.settings.last { $0.key.elementsEqual(SettingsLine.printStoreKey.utf8) }
    var printStore = SettingsLine.defaultPrintStore
    if let value = line?.value {
      printStore = String(decoding: value, as: UTF8.self)
    }
    return Disk.names(in: printStore).filter { getpwnam($0) != nil }
  }
}

extension SetupError {
  /// The value of `reason` in JSON.
  fileprivate var jsonReason: String {
    switch self {
    case .missing: "not-installed"
    // Scripts know this reason as the one after which the lines have to be added by other means.
    case .generatedFiles, .noPlaceForLines: "no-pam-auth-update"
    case .skipsChecks: "skips-check"
    case .changesPasswordSignIn: "changes-password-sign-in"
    case .changedMeanwhile, .failed, .notRolledBack, .profileStaysSelected: "failed"
    }
  }
}
