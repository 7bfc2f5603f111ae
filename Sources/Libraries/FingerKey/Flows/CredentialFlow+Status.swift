extension CredentialFlow {
  /// The obstacles that also stop an app. The others concern only system sign-in, or soon pass.
  private static let lastingObstacles: [Reason] = [.disabledByAdmin, .accountLocked, .notLocal]

  func status() async -> FlowStatus {
    guard let state = try? await client.state(of: app) else {
      return statusWithoutService
    }
    guard let machine = try? await client.status() else {
      return statusWithoutService
    }
    return status(of: state, on: machine)
  }

  private var statusWithoutService: FlowStatus {
    FlowStatus(
      state: .unavailable,
      message: options.texts.noReader,
      credential: nil,
      lastAccount: nil)
  }

  private func status(of appState: AppState, on machine: Status) -> FlowStatus {
    let credential = kind.validCredential(in: appState)
    let revocation = kind.credential(in: appState)?.revocation

    func result(_ state: FlowStatus.State, _ message: String?) -> FlowStatus {
      FlowStatus(
        state: state,
        message: message,
        credential: credential,
        lastAccount: appState.lastAccount)
    }

    if let obstacle = machine.obstacle, Self.lastingObstacles.contains(obstacle.reason) {
      return result(.unavailable, obstacle.message)
    }
    if let frozen = machine.frozen {
      return result(.unavailable, frozen.message)
    }
    if machine.support == .noReader {
      return result(.unavailable, options.texts.noReader)
    }
    // A missing TPM only prevents a new credential.
    let lacksHardware = requiresHardware && machine.protection != .tpm
    if lacksHardware && credential == nil {
      return result(.unavailable, options.texts.noReader)
    }
    if machine.support != .ready {
      if revocation != nil {
        return result(.notEnrolled, options.texts.noFingerLeft)
      }
      return result(.notEnrolled, Refusal(.notEnrolled).message)
    }
    if credential == nil {
      return result(.ready, revocation?.message)
    }
    return result(.enabled, nil)
  }
}
