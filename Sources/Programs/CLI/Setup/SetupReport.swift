import FingerKeyJSON
import FingerKeyMessages
import FingerKeyPAMConfiguration

/// Describes a plan, as text and as JSON.
struct SetupReport {
  let plan: SetupPlan
  let isUndo: Bool
  let isDryRun: Bool
  /// The consequences of the plan.
  let notes: [Message]

  /// Whether this run writes to the disk.
  var changesFiles: Bool {
    !isDryRun && !plan.isEmpty
  }

  /// The removed and added lines of each file, and then the consequences.
  var preview: [String] {
    var lines = plan.preview.flatMap(\.text)
    let noteLines = notes.map(\.text)
    if !lines.isEmpty, !noteLines.isEmpty {
      lines.append("")
    }
    return lines + noteLines
  }

  /// The last lines of the command's output.
  var outcome: [Message] {
    if plan.isEmpty {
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
}
