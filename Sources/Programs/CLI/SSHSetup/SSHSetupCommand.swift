import FingerKey
import FingerKeyCommandSyntax
import FingerKeyJSON
import FingerKeyMessages
import FingerKeyPAMConfiguration
import FingerKeySystem
import Glibc

/// `ssh setup`: shows what would change in the user's own files, asks for confirmation, and makes the changes.
@EventLoop
struct SSHSetupCommand {
  let context: CommandContext

  private var isUndo: Bool { context.invocation.has(.undo) }
  private var isDryRun: Bool { context.invocation.has(.dryRun) }

  func run() async throws {
    if try await UserName.behindSudo() != nil {
      throw Refusal(.invalid, SSHSetupMessage.notUnderSudo)
    }
    do {
      try await planAndApply()
    } catch let error as SetupError {
      throw CommandFailure(error.lines.joined(separator: " "))
    }
  }

  private func planAndApply() async throws {
    let plan = try await makePlan()
    let changesUnit = isUndo ? AgentUnit.isEnabled : !(AgentUnit.isEnabled && AgentUnit.isListening)
    let hasWork = changesUnit || !plan.changes.isEmpty

    var notes = hasWork ? plan.notes : []
    if changesUnit {
      notes.insert(isUndo ? SSHSetupMessage.agentStops : SSHSetupMessage.agentStarts, at: 0)
    }
    let files = plan.changes.map(\.preview)
    var preview = hasWork ? files.flatMap(\.text) + [""] + notes.map(\.text) + [""] : []

    if hasWork, !isDryRun {
      if !context.invocation.has(.yes) {
        context.explain(exchange(&preview, with: []))
        try await context.confirm(SetupMessage.confirmChanges)
      }
      try isUndo ? undo(plan, stopsAgent: changesUnit) : setUp(plan)
    }

    let fileObjects: [JSON] = files.map { ["path": $0.path, "lines": $0.lines] }
    let noteLines: [String] = notes.map(\.text)
    let json: JSON = ["changed": hasWork && !isDryRun, "files": fileObjects, "notes": noteLines]
    try context.console.result(lines: preview + [outcome(hasWork: hasWork).text], json)
  }

  private func makePlan() async throws -> SSHSetupPlan {
    guard let home = getpwuid(geteuid())?.pointee.pw_dir else {
      throw Refusal(.invalid, UsageMessage.unknownUser(typed: context.user))
    }
    let paths = SSHSetupPaths(accountHome: String(cString: home))
    if isUndo { return try SSHSetupPlan(undoIn: paths) }

    let keys = try await context.client.sshKeys().filter { $0.revocation == nil }
    return try SSHSetupPlan(setUpIn: paths, keys: keys, addsGit: context.invocation.has(.git), user: context.user)
  }

  /// The agent comes first, so that git is never told to sign through one that is not there.
  private func setUp(_ plan: SSHSetupPlan) throws {
    let wasEnabled = AgentUnit.isEnabled
    do {
      try AgentUnit.enable()
      try plan.apply()
    } catch {
      if !wasEnabled {
        AgentUnit.disable()
      }
      throw error
    }
  }

  private func undo(_ plan: SSHSetupPlan, stopsAgent: Bool) throws {
    try plan.apply()
    if stopsAgent, !AgentUnit.disable() {
      context.console.note(SSHSetupMessage.agentNotStopped)
    }
    plan.removeEmptyFolders()
  }

  private func outcome(hasWork: Bool) -> Message {
    guard hasWork else { return isUndo ? SetupMessage.nothingToUndo : SSHSetupMessage.alreadySetUp }
    if isDryRun { return SetupMessage.dryRun }
    return isUndo ? SSHSetupMessage.undone : SSHSetupMessage.done
  }
}
