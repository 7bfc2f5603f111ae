import FingerKey
import FingerKeyMessages

extension Diagnostics {
  /// The findings on the service, the user's sign-in and the TPM.
  var serviceFindings: [Finding] {
    switch status {
    case .failure(let refusal):
      return [.serviceFault(refusal)]
    case .success(let status):
      var found = [Finding.ok("service", DoctorMessage.serviceAnswers)]
      if let signIn = signInFinding(for: status) {
        found.append(signIn)
      }
      if let tpmFault = status.tpmFault {
        found.append(.problem("tpm-fault", refusal: tpmFault))
      }
      return found
    }
  }

  /// The finding on a sign-in that the service would refuse. It is nil if another finding names the cause.
  func finding(forObstacle obstacle: Refusal) -> Finding? {
    let code = obstacle.reason.rawValue
    switch obstacle.reason {
    case .noReader, .notEnrolled, .busy, .readerError:
      // The reader checks name the cause, unless the service has seen something that they did not.
      let hasReaderProblem = readerFindings.contains { $0.level == .problem }
      if hasReaderProblem { return nil }
      return .problem(code, refusal: obstacle)
    case .notEnabled where obstacle.has(SignInMessage.notEnabled):
      return .problem(code, DoctorMessage.signInIsOff(user: user), fix: obstacle.fix)
    case .disabledByAdmin:
      return .problem(code, DoctorMessage.disabledByAdmin, fix: DoctorFixMessage.turnOnInSettings)
    case .enrollmentUnknown:
      if isOpenFprintd { return nil }
      return .problem(
        code,
        DoctorMessage.printsCannotBeChecked(user: user),
        fix: DoctorFixMessage.setPrintStore)
    default:
      return .problem(code, refusal: obstacle)
    }
  }

  private func signInFinding(for status: Status) -> Finding? {
    if let settingsError = status.settingsError {
      return .problem("bad-settings", text: settingsError, fix: DoctorFixMessage.correctSettings)
    }
    if user == UserName.root {
      return .warning("root", DoctorMessage.rootNeverSignsIn, fix: DoctorFixMessage.runAsYourself)
    }
    if let fault = status.printStoreFault, printStoreShouldHaveFingers {
      return .printStoreFault(fault)
    }
    if let obstacle = status.obstacle {
      return finding(forObstacle: obstacle)
    }
    return .ok("sign-in", DoctorMessage.signInIsOn(user: user))
  }

  /// Whether fprintd lists a finger that the service must find in the print store.
  private var printStoreShouldHaveFingers: Bool {
    // The finding on open-fprintd already explains why its prints are not trusted.
    if isOpenFprintd { return false }
    guard case .success(let examined) = readers else { return false }
    return examined.contains(where: \.hasFingers)
  }
}
