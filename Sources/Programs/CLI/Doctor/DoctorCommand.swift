import FingerKeyCommandSyntax
import FingerKeyCore
import FingerKeyJSON
import FingerKeySystem
import Glibc

/// Checks every link from the reader to PAM. It exits with 1 if it finds a problem.
@EventLoop
struct DoctorCommand {
  let context: CommandContext

  func run() async throws {
    guard context.otherUser == nil || geteuid() == 0 else { throw Refusal(.notAllowed) }
    let facts = await Diagnostics.gather(user: context.user, otherUser: context.otherUser)
    guard !Task.isCancelled else { throw Refusal.stopped }
    try Self.report(facts.findings, usbDevices: facts.usbDevices, on: context.console)
  }

  static func report(_ findings: [Finding], usbDevices: [USBDevice], on console: Console) throws {
    let problems = findings.count { $0.level == .problem }
    let verdict = problems == 0 ? "No problems found." : "\(Layout.count(problems, "problem")) found. Start at the top."
    let details: [JSON] = findings.map {
      ["level": $0.level.rawValue, "code": $0.code, "message": $0.message, "fix": $0.fix]
    }
    let json: JSON = [
      "version": fingerKeyVersion, "problems": problems,
      "usb_readers": usbDevices.filter(\.looksLikeReader).map(\.id), "findings": details,
    ]
    try console.result((findings.flatMap(Self.lines) + ["", verdict]).joined(separator: "\n"), json)
    if problems > 0 { throw QuietExit(code: 1) }
  }

  private static func lines(for finding: Finding) -> [String] {
    let style: Style = [.ok: .good, .warning: .warning][finding.level] ?? .bad
    let (label, margin) = (finding.level.rawValue, String(repeating: " ", count: 9))
    return [style.apply(to: label, on: .output) + margin.dropFirst(label.count) + finding.message]
      + (finding.fix.map { [margin + "Fix: " + $0] } ?? [])
  }
}
