import FingerKeyMessages
import FingerKeyPAMConfiguration

extension Diagnostics {
  /// The PAM stack with which the service checks a password.
  private static let passwordStackPath: String = "/etc/pam.d/fingerkey"

  /// The findings on files that the PAM module needs inside a screen locker.
  var fileFindings: [Finding] {
    privateFiles.map { path in
      .problem(
        "file-unreadable",
        DoctorMessage.fileIsPrivate(path: path),
        fix: DoctorFixMessage.makeReadable(path: path))
    }
  }

  var pamFindings: [Finding] {
    var found = unreadableStackFindings
    found += encodingFindings
    found += installationFindings
    found += setupFindings
    found += passwordRuleFindings
    found += ignoredMatchFindings
    found += fprintdModuleFindings
    found += skippedCheckFindings
    found += lockOutFindings
    return found
  }

  private var unreadableStackFindings: [Finding] {
    unreadableStacks.map { explanation in
      Finding(
        level: .warning,
        code: "pam-unreadable",
        message: explanation,
        fix: DoctorFixMessage.runWithSudo.text)
    }
  }

  private var encodingFindings: [Finding] {
    stacks.encodingFaults.map { .problem("pam-encoding", $0, fix: DoctorFixMessage.correctInRootShell) }
  }

  private var passwordRuleFindings: [Finding] {
    let unreachable = stacks.unreachablePasswordRules.map { finding in
      Finding.problem("password-unreachable", finding.unreachableMessage, fix: DoctorFixMessage.correctInRootShell)
    }
    let askingFirst = stacks.passwordRulesAboveFinger.map { finding in
      Finding.problem("password-asks-first", finding.asksFirstMessage, fix: DoctorFixMessage.setUp)
    }
    return unreachable + askingFirst
  }

  private var lockOutFindings: [Finding] {
    var found: [Finding] = []
    let keepingLockOut = stacks.servicesKeepingLockOut
    if !keepingLockOut.isEmpty {
      let message = SetupMessage.passwordKeepsLockOut(services: Layout.list(keepingLockOut))
      found.append(.warning("password-keeps-lock-out", message, fix: DoctorFixMessage.setUp))
    }
    let fillingFaillock = stacks.servicesFillingFaillock
    if !fillingFaillock.isEmpty {
      let message = SetupMessage.fingerFillsFaillock(services: Layout.list(fillingFaillock))
      found.append(.warning("fills-faillock", message, fix: DoctorFixMessage.setUp))
    }
    return found
  }

  private var installationFindings: [Finding] {
    var missingFiles: [String] = []
    if !hasModule {
      missingFiles.append(PAMRule.fingerkey)
    }
    if !stacks.hasPasswordService {
      missingFiles.append(Self.passwordStackPath)
    }
    return missingFiles.map { file in
      .problem(
        "not-installed",
        DoctorMessage.fileMissing(file: file),
        fix: DoctorFixMessage.reinstall)
    }
  }

  private var setupFindings: [Finding] {
    guard stacks.hasOurLines else {
      return [.problem("pam-not-set-up", DoctorMessage.pamNotSetUp, fix: DoctorFixMessage.setUp)]
    }
    let warnings = stacks.servicesWithoutOurLine.map { service in
      Finding.warning(
        "service-not-set-up",
        DoctorMessage.serviceNotSetUp(service: service, module: PAMRule.fingerkey),
        fix: stacks.isFingerOnly(service) ? DoctorFixMessage.turnOnFingerprintStack : DoctorFixMessage.setUpAgain)
    }
    return [.ok("pam", DoctorMessage.pamSetUp)] + warnings
  }

  private var ignoredMatchFindings: [Finding] {
    let services = stacks.servicesIgnoringATouch
    if services.isEmpty { return [] }
    let problem = Finding.problem(
      "touch-ignored",
      DoctorMessage.matchIgnored(services: Layout.list(services)),
      fix: DoctorFixMessage.correctJump(module: PAMRule.fingerkey))
    return [problem]
  }

  private var fprintdModuleFindings: [Finding] {
    // If setup has already run, it may have left the line because the stack relies on it.
    let fix = stacks.hasOurLines ? DoctorFixMessage.setUpOrEditLine : DoctorFixMessage.setUp
    return stacks.otherFingerprintRules.map { rule in
      .problem("pam-fprintd", DoctorMessage.fprintdModuleInUse(rule: rule.label), fix: fix)
    }
  }

  private var skippedCheckFindings: [Finding] {
    stacks.skippedChecks.map { check in
      Finding(
        level: .problem,
        code: "skips-check",
        message: check.problem,
        fix: check.fix)
    }
  }
}
