import FingerKey
import FingerKeyMessages
import FingerKeyPAMConfiguration

extension Diagnostics {
  /// In the order in which to mend them.
  var findings: [Finding] { readerFindings + serviceFindings + fileFindings + pamFindings }

  private var fileFindings: [Finding] {
    privateFiles.map {
      .problem(
        "file-unreadable", "Screen lockers cannot read \($0), since they do not run as root.",
        fix: "Run `sudo chmod 644 \($0)`.")
    }
  }

  private var serviceFindings: [Finding] {
    switch status {
    case .success(let status):
      let tpm = status.tpmFault.map { [Self.problem("tpm-fault", from: $0)] } ?? []
      return [.ok("service", "The fingerkey service answers.")] + signInFindings(status) + tpm
    case .failure(let refusal): return [Self.serviceFault(refusal)]
    }
  }

  /// The service has one reason for all of these, so only its sentence tells them apart.
  private static func serviceFault(_ refusal: Refusal) -> Finding {
    if refusal == .slowAccountLookup { return .slowAccountLookup }
    let cause = refusal.cause
    let damaged = [("database is damaged", "state.db*"), ("host key is damaged", "host.key")]
    if let file = damaged.first(where: { cause.containsIgnoringCase($0.0) })?.1 {
      let fix = "Run `sudo sh -c 'systemctl stop fingerkeyd; rm /var/lib/fingerkey/\(file)'`. "
      return .problem("damaged-state", cause, fix: fix + "Every user then enables sign-in, and sets up apps, again.")
    }
    guard refusal == Refusal(.serviceUnavailable) else {
      // The service points to the doctor only for its own state. Any other sentence has the next step itself.
      guard refusal.message.containsIgnoringCase("fingerkey doctor") else {
        return problem("service-fault", from: refusal)
      }
      let fix = "Mend that as root; the state is in /var/lib/fingerkey. A newer database needs the newer release."
      return .problem("service-fault", cause, fix: fix)
    }
    return .problem(
      "service-down", cause + " Passwords work as usual.",
      fix: "See `systemctl status fingerkeyd`; unmask it if it is masked, then `sudo systemctl restart fingerkeyd`.")
  }

  private func signInFindings(_ status: Status) -> [Finding] {
    if let fault = status.settingsError {
      return [.problem("bad-settings", fault, fix: "Mend /etc/fingerkey.conf as root. Until then the finger is off.")]
    }
    if user == "root" {
      return [.warning("root", "Root never signs in by finger.", fix: "Run this as yourself, or add --user NAME.")]
    }
    let hasPrints = (try? readers.get())?.contains { !$0.fingers.isEmpty } ?? false
    if let fault = status.printStoreFault, hasPrints, !isOpenFprintd {
      let fix = "Correct that as root. If fprintd keeps its prints elsewhere, set `print-store` in /etc/fingerkey.conf."
      return [.problem(fault.reason.rawValue, fault.cause, fix: fix)]
    }
    let name = user.printable
    guard let obstacle = status.obstacle else { return [.ok("sign-in", "Fingerprint sign-in is on for \(name).")] }
    let code = obstacle.reason.rawValue
    switch obstacle.reason {
    case .noReader, .notEnrolled, .busy, .readerError:
      // The reader checks give the cause, unless the service sees something that they did not.
      if readerFindings.contains(where: { $0.level == .problem }) { return [] }
    case .notEnabled where obstacle == Refusal(.notEnabled):
      return [.problem(code, "Fingerprint sign-in is off for \(name).", fix: "Run `fingerkey enable`.")]
    case .disabledByAdmin:
      return [.problem(code, "The finger is turned off.", fix: "As root, set `enabled = yes` in /etc/fingerkey.conf.")]
    case .enrollmentUnknown:
      if isOpenFprintd { return [] }
      let fix = "If fprintd keeps its prints elsewhere than /var/lib/fprint, set `print-store` in /etc/fingerkey.conf."
      return [.problem(code, "The service cannot check \(name)'s prints in fprintd's store.", fix: fix)]
    default: break
    }
    return [Self.problem(code, from: obstacle)]
  }

  /// A refusal's sentence is its cause, a semicolon, and the next step.
  private static func problem(_ code: String, from refusal: Refusal) -> Finding {
    let parts = refusal.message.split(separator: ";", maxSplits: 1)
    guard parts.count == 2 else { return .problem(code, refusal.message, fix: "See `fingerkey log`.") }
    let step = parts[1].drop { $0 == " " }
    return .problem(code, refusal.cause, fix: step.prefix(1).uppercased() + step.dropFirst())
  }

  private var pamFindings: [Finding] {
    var found = unreadableStacks.map {
      Finding.warning("pam-unreadable", $0, fix: "Run this with sudo, or correct the file.")
    }
    let missing = [(hasModule, PAMRule.fingerkey), (stacks.hasPasswordService, "/etc/pam.d/fingerkey")].filter { !$0.0 }
    found += missing.map { .problem("not-installed", "\($0.1) is missing.", fix: "Install fingerkey again.") }
    if stacks.hasOurLines {
      found.append(.ok("pam", "PAM is set up."))
      found += stacks.servicesWithoutOurLine.map {
        .warning(
          "service-not-set-up", "The PAM stack of \($0.printable) does not reach \(PAMRule.fingerkey).",
          fix: "Run `sudo fingerkey setup` again. If that changes nothing, make it include the shared auth stack.")
      }
    } else {
      found.append(.problem("pam-not-set-up", "PAM is not set up for fingerkey.", fix: "Run `sudo fingerkey setup`."))
    }
    let deaf = stacks.servicesIgnoringATouch.joined(separator: ", ").printable
    if !deaf.isEmpty {
      let fix = "Make `success=` on the first \(PAMRule.fingerkey) line lead to where a right password leads."
      found.append(.problem("touch-ignored", "A matching finger does not open \(deaf).", fix: fix))
    }
    let fix = "Run `sudo fingerkey setup`." + (stacks.hasOurLines ? " If it says that the line stays, edit it." : "")
    found += stacks.uses(of: PAMRule.fprintd).map {
      .problem("pam-fprintd", "\($0.label) takes a finger without fingerkey's rules.", fix: fix)
    }
    return found + stacks.skippedChecks.map { .problem("skips-check", $0.problem, fix: $0.fix) }
  }
}

extension Refusal {
  fileprivate var cause: String { String(message.prefix { $0 != ";" }) + "." }
}
