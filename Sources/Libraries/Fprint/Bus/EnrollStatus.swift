/// What fprintd reports while it enrolls a finger.
enum EnrollStatus {
  case completed
  /// The touch was used, and the reader is waiting for the next one.
  case stagePassed
  /// The touch could not be used, and the reader is still waiting.
  case retry(ScanHint)
  case failure(FprintError)

  init(_ report: StatusReport) {
    switch report {
    case .final(.enrollCompleted):
      self = .completed
    case .final(let name):
      self = .failure(name.error)
    case .intermediate(.enrollStagePassed, _):
      self = .stagePassed
    case .intermediate(_, let hint):
      self = .retry(hint)
    }
  }
}
