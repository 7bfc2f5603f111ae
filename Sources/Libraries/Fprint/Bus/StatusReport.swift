import FingerKeyDBus

/// The contents of a `VerifyStatus` or `EnrollStatus` signal.
enum StatusReport {
  /// The scan has ended.
  case final(StatusName)
  /// The reader is still waiting. The hint is the advice to give if the status is not a success.
  case intermediate(StatusName, hint: ScanHint)

  init(_ signal: BusMessage) {
    // A malformed signal ends the scan as a fault, whatever text it has.
    self = Self.parse(signal) ?? .final(.unknown)
  }

  private static func parse(_ signal: BusMessage) -> StatusReport? {
    guard signal.signature == "sb" else { return nil }
    guard let text = signal[0]?.string else { return nil }
    guard let isFinal = signal[1]?.bool else { return nil }
    let name = StatusName(rawValue: text) ?? .unknown
    if isFinal { return .final(name) }
    return .intermediate(name, hint: hint(for: text))
  }

  private static func hint(for status: String) -> ScanHint {
    // The hints are the same after `verify` and after `enroll`.
    let withoutAction = status.drop { $0 != "-" }
    return switch withoutAction {
    case "-swipe-too-short": .swipeTooShort
    case "-finger-not-centered": .notCentered
    case "-remove-and-retry": .liftAndRetry
    case "-too-fast": .tooFast
    // A status that is not final is a hint even if we do not know it.
    default: .tryAgain
    }
  }
}

/// The statuses of fprintd that we distinguish, apart from hints. A text must be exactly equal to count.
enum StatusName: String {
  case verifyMatch = "verify-match"
  case verifyNoMatch = "verify-no-match"
  case verifyDisconnected = "verify-disconnected"
  case enrollStagePassed = "enroll-stage-passed"
  case enrollCompleted = "enroll-completed"
  case enrollFailed = "enroll-failed"
  case enrollDuplicate = "enroll-duplicate"
  case enrollDataFull = "enroll-data-full"
  case enrollDisconnected = "enroll-disconnected"
  /// Any other text.
  case unknown

  /// The error to report if a scan ends with this status, and the status is not a result of that kind of scan.
  var error: FprintError {
    switch self {
    case .verifyDisconnected, .enrollDisconnected:
      FprintError(.disconnected)
    case .enrollDuplicate:
      FprintError(.duplicate)
    case .enrollDataFull:
      FprintError(.storageFull)
    case .enrollFailed:
      FprintError(.enrollFailed)
    case .verifyMatch, .verifyNoMatch, .enrollStagePassed, .enrollCompleted, .unknown:
      FprintError(.readerFault)
    }
  }
}
