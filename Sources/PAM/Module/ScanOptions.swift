/// What a prompt asks of its `FingerScan`.
struct ScanOptions {
  /// How long a scan may last in a host that cannot take a password at the same time.
  static let shortScanSeconds: UInt32 = 10

  /// The scan fails if the service has sent nothing by this time.
  var firstAnswerDeadline: Deadline
  /// Shortens the service's own time-out for the prompt.
  var timeoutSeconds: UInt32?
  /// Lowers the number of misses after which the scan ends.
  var attempts: UInt32?
  /// Asks the service to go on after a time-out, sleep and other interruptions.
  var keepsListening: Bool = false

  /// The options for a scan during which the password can be typed. Waiting for a slow service then costs nothing.
  static func besidePassword(in pam: PAMHandle) -> ScanOptions {
    if pam.expectsFinger {
      return ScanOptions(firstAnswerDeadline: ServiceConnection.deadlineForSlowStart)
    }
    return ScanOptions(firstAnswerDeadline: ServiceConnection.usualDeadline)
  }

  var busOptions: [BusOption] {
    var options: [BusOption] = []
    if let timeoutSeconds {
      options.append(.number(.timeout, timeoutSeconds))
    }
    if let attempts {
      options.append(.number(.attempts, attempts))
    }
    if keepsListening {
      options.append(.flag(.keepListening, true))
    }
    return options
  }
}
