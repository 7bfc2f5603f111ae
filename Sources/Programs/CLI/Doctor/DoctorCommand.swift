import FingerKeyCore
import FingerKeyGuidedSetup
import FingerKeyJSON
import FingerKeyMessages
import FingerKeySystem
import Glibc

/// `doctor`, which checks every part from the reader to PAM. It exits with 1 if it finds a problem.
@EventLoop
struct DoctorCommand {
  /// The width of the column that shows each finding's level, including the gap after it.
  private static let levelColumnWidth: Int = {
    let levels: [Finding.Severity] = [.ok, .warning, .problem]
    let gap = 2
    return (levels.map(\.label.text.terminalWidth).max() ?? 0) + gap
  }()

  let context: CommandContext

  func run() async throws {
    // Only root may ask about another user.
    if context.otherUser != nil, geteuid() != 0 {
      throw Refusal(.notAllowed)
    }
    let diagnostics = await Diagnostics.gather(user: context.user, otherUser: context.otherUser)
    if Task.isCancelled { throw Refusal.stopped }
    try Self.report(
      diagnostics.findings,
      usbDevices: diagnostics.usbDevices,
      on: context.console)
  }

  /// Writes the report. If there is a problem among the findings, it then throws `QuietExit`.
  static func report(_ findings: [Finding], usbDevices: [USBDevice], on console: Console) throws {
    let problemCount = findings.count { $0.level == .problem }
    var summary = DoctorMessage.noProblems
    if problemCount > 0 {
      summary = DoctorMessage.problemsFound(count: problemCount)
    }
    let text = findings.flatMap(lines) + ["", summary.text]
    let usbReaders = usbDevices.filter(\.looksLikeReader)
    let json: JSON = [
      "version": fingerKeyVersion,
      "problems": problemCount,
      "usb_readers": usbReaders.map(\.id),
      "findings": findings.map(object),
    ]
    try console.result(lines: text, json)
    if problemCount > 0 { throw QuietExit(code: 1) }
  }

  private static func object(for finding: Finding) -> JSON {
    [
      "level": finding.level.rawValue,
      "code": finding.code,
      "message": finding.message,
      "fix": finding.fix,
    ]
  }

  private static func lines(for finding: Finding) -> [String] {
    let label = finding.level.label.text
    let styledLabel = finding.level.style.apply(to: label, on: .output)
    let gap = Layout.spaces(levelColumnWidth - label.terminalWidth)
    var lines = [styledLabel + gap + finding.message]
    if let fix = finding.fix {
      let margin = Layout.spaces(levelColumnWidth)
      lines.append(margin + DoctorMessage.fixLabel.text + " " + fix)
    }
    return lines
  }
}

extension Finding.Severity {
  fileprivate var label: Message {
    switch self {
    case .ok: DoctorMessage.okLabel
    case .warning: DoctorMessage.warningLabel
    case .problem: DoctorMessage.problemLabel
    }
  }

  fileprivate var style: TextStyle {
    switch self {
    case .ok: .success
    case .warning: .warning
    case .problem: .failure
    }
  }
}
