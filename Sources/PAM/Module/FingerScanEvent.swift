/// What a `FingerScan` reports to its caller. Each text is a whole sentence for the user.
enum FingerScanEvent {
  /// The reader is armed.
  case waiting(Bytes)
  /// A touch could not be used, and does not count.
  case retry(Bytes)
  /// A finger did not match, and the user may touch again.
  case miss(Bytes)
  /// A scan that keeps listening has stopped for now.
  case interrupted(Reason)
  /// The service has confirmed a matching finger.
  case match
  /// The scan has ended without a match. There is no refusal for a user who is not known to use the finger.
  case failed(ScanRefusal?)
}

/// Why a scan has ended without a match.
struct ScanRefusal {
  let reason: Reason
  /// A whole sentence with the next step. It is the service's, or the module's own if the service was lost.
  let text: Bytes
}
