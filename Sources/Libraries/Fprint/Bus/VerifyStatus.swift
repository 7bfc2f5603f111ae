/// What fprintd reports while it verifies a finger.
enum VerifyStatus {
  case match
  case noMatch
  /// The touch could not be used, and the reader is still waiting.
  case retry(ScanHint)
  case failure(FprintError)

  /// Only a final `verify-match` is a match. An unknown or malformed status never is.
  init(_ report: StatusReport) {
    switch report {
    case .final(.verifyMatch):
      self = .match
    case .final(.verifyNoMatch):
      self = .noMatch
    case .final(let name):
      self = .failure(name.error)
    case .intermediate(_, let hint):
      self = .retry(hint)
    }
  }
}
