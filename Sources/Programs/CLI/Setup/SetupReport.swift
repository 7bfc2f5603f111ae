import FingerKeyJSON
import FingerKeyMessages
import FingerKeyPAMConfiguration

/// Describes a plan, as text and as JSON.
struct SetupReport {
  let plan: SetupPlan
  let isUndo: Bool
  let isDryRun: Bool
  /// The users who have a print in fprintd.
  let enrolledUsers: [String]

  /// Whether this run writes to the disk.
  var changesFiles: Bool {
    !isDryRun && !plan.changes.isEmpty
  }

  /// The removed and added lines of each file, and then the consequences.
  var preview: [String] {
    var lines: [String] = []
    for file in plan.preview {
      lines.append(file.path.printable)
      lines += file.lines.map { "  " + $0 }
    }

    let noteLines = notes.map(\.text)
    if !lines.isEmpty, !noteLines.isEmpty {
      lines.append("")
    }
    return lines + noteLines
  }

  /// The last lines of the command's output.
  var outcome: [Message] {
    if plan.changes.isEmpty {
      if isUndo { return [SetupMessage.nothingToUndo] }
      return [SetupMessage.alreadySetUp]
    }
    if isDryRun { return [SetupMessage.dryRun] }
    if isUndo { return [SetupMessage.undone] }
    return [SetupMessage.done, SetupMessage.nextStep]
  }

  var json: JSON {
    let files: [JSON] = plan.preview.map { file in
      ["path": file.path, "lines": file.lines]
    }
    let noteLines: [String] = notes.map(\.text)
    return [
      "changed": changesFiles,
      "files": files,
      "notes": noteLines,
    ]
  }

  private var notes: [Message] {
    if isUndo { return undoNotes }
    return setupNotes
  }

  private var undoNotes: [Message] {
    // A rule that setup did not add stays, because deleting a stack's only check would let anyone in.
    var notes = plan.after.uses(of: PAMRule.fingerkey).map { rule in
      SetupMessage.foreignRuleStays(
        module: rule.module,
        path: rule.path,
        line: rule.lineNumber)
    }
    if let service = plan.after.serviceWithChangedSignIn(since: plan.before) {
      notes.append(SetupMessage.jumpMayHaveMoved(service: service))
    }
    return notes
  }

  private var setupNotes: [Message] {
    var notes: [Message] = []
    if plan.removesFprintd {
      notes += fprintdRemovalNotes
    }

    let ignoringServices = plan.after.servicesIgnoringATouch
    if !ignoringServices.isEmpty {
      notes.append(SetupMessage.touchIgnored(services: Self.list(ignoringServices)))
    }

    notes += plan.after.uses(of: PAMRule.fprintd).map { rule in
      SetupMessage.fprintdRuleStays(
        module: rule.module,
        path: rule.path,
        line: rule.lineNumber)
    }
    return notes
  }

  /// Who can no longer use the finger once pam_fprintd is removed.
  private var fprintdRemovalNotes: [Message] {
    var notes = [SetupMessage.fprintdIsRemoved]

    let users = enrolledUsers.filter { $0 != "root" }
    if !users.isEmpty {
      notes.append(SetupMessage.usersLoseFinger(users: Self.list(users)))
    }
    if enrolledUsers.contains("root") {
      notes.append(SetupMessage.rootLosesFinger)
    }

    let services = plan.servicesLosingTheFinger
    if !services.isEmpty {
      notes.append(SetupMessage.servicesLoseFinger(services: Self.list(services)))
    }
    return notes
  }

  private static func list(_ names: [String]) -> String {
    names.joined(separator: ", ")
  }
}
