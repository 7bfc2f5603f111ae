import Fprint

/// libfprint's `FpDeviceError`, which a virtual reader reports on request.
enum LibfprintError: Int {
  case general = 0
  case notSupported = 1
  case notOpen = 2
  case alreadyOpen = 3
  case busy = 4
  case protocolError = 5
  case dataInvalid = 6
  case dataNotFound = 7
  case dataFull = 8
  case dataDuplicate = 9

  /// The command that makes a virtual reader report this error.
  var command: String { "ERROR \(rawValue)" }
}

/// libfprint's `FpDeviceRetry`, which a virtual reader reports on request.
enum LibfprintRetry: Int, CaseIterable {
  case general = 0
  case tooShort = 1
  case centerFinger = 2
  case removeFinger = 3

  /// The command that makes a virtual reader ask for this retry.
  var command: String { "RETRY \(rawValue)" }

  var expectedHint: ScanHint {
    switch self {
    case .general: .tryAgain
    case .tooShort: .swipeTooShort
    case .centerFinger: .notCentered
    case .removeFinger: .liftAndRetry
    }
  }
}
