/// What a prompt asks of its `FingerScan`.
struct ScanOptions {
  /// The scan fails if the service has sent nothing by this time.
  var firstAnswerDeadline: Deadline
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
    if let attempts {
      options.append(.number(.attempts, attempts))
    }
    if keepsListening {
      options.append(.flag(.keepListening, true))
    }
    return options
  }
}
