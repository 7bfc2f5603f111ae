import FingerKeyCommandSyntax
import FingerKeyCore
import FingerKeyJSON
import FingerKeyMessages
import FingerKeyPAMConfiguration

/// What a plan means, in words.
struct SetupReport {
  let plan: Plan
  let isUndo: Bool
  /// Those who have a print in fprintd.
  let enrolledUsers: [String]

  /// The lines that go and come in each file, then what follows from them.
  var preview: [String] {
    let files = plan.preview.flatMap { [$0.path.printable] + $0.lines.map { "  " + $0 } }
    return files + (files.isEmpty || notes.isEmpty ? [] : [""]) + notes
  }

  func outcome(isDryRun: Bool) -> String {
    if plan.changes.isEmpty { return isUndo ? "There is nothing to undo." : "PAM is already set up." }
    if isDryRun { return "This was a dry run: nothing has changed." }
    if isUndo { return "The setup is undone." }
    return """
      PAM is set up, and passwords work as before. `sudo fingerkey setup --undo` reverses it.
      Next, each user who wants the finger runs `fingerkey enroll` and `fingerkey enable`, if they have not yet.
      """
  }

  func json(isDryRun: Bool) -> JSON {
    let files: [JSON] = plan.preview.map { ["path": $0.path, "lines": $0.lines] }
    return ["changed": !isDryRun && !plan.changes.isEmpty, "files": files, "notes": notes]
  }

  private var notes: [String] {
    if isUndo {
      // Deleting a stack's only check would let anyone in.
      let left = plan.after.uses(of: PAMRule.fingerkey).map {
        "Setup did not add \($0.label), so it stays. Before you delete it, see \"By hand\" in the troubleshooting manual."
      }
      guard let service = plan.after.serviceDecidingOtherwise(than: plan.before) else { return left }
      return left + ["A jump in \(service.printable) may now land elsewhere. Keep this shell open, and try it first."]
    }
    let deaf = Self.list(plan.after.servicesIgnoringATouch)
    return (plan.takesFprintdOut ? losses : [])
      + (deaf.isEmpty ? [] : ["A touch will not open \(deaf); check where `success=` on fingerkey's line leads."])
      + plan.after.uses(of: PAMRule.fprintd).map {
        "\($0.label) stays, because the stack relies on it. fingerkey's rules do not apply to that line."
      }
  }

  private var losses: [String] {
    let (users, services) = (enrolledUsers.filter { $0 != "root" }, plan.servicesLosingTheFinger)
    var lines = ["pam_fprintd goes, because it would let a finger past every rule of fingerkey."]
    if !users.isEmpty {
      lines.append("These users lose the finger until they have run `fingerkey enable`: \(Self.list(users)).")
    }
    if enrolledUsers.contains("root") { lines.append("root loses the finger for good.") }
    if !services.isEmpty { lines.append("These services will take only the password: \(Self.list(services)).") }
    return lines
  }

  private static func list(_ names: [String]) -> String { names.joined(separator: ", ").printable }
}
