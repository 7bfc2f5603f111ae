import FingerKeyCore
import FingerKeyMessages
import Fprint

extension Refusal {
  /// The refusal for an error of fprintd or of a reader. None of these counts as a miss.
  init(fprint error: FprintError) {
    switch error.kind {
    case .unavailable:
      self.init(.noReader, ServiceMessage.fprintdUnavailable)
    case .noReader:
      self.init(.noReader)
    case .notEnrolled:
      self.init(.notEnrolled)
    case .busy:
      self.init(.busy)
    case .untrusted:
      self.init(.enrollmentUnknown)
    case .timedOut:
      self.init(.timedOut)
    case .cancelled:
      self.init(.cancelled)
    case .slept:
      self.init(.readerError, ServiceMessage.machineSlept)
    case .stopped:
      self.init(.readerError, error.frozen?.frozenMessage ?? ServiceMessage.fprintdStopped)
    case .disconnected:
      self.init(.readerError, ServiceMessage.readerDisconnected)
    case .permissionDenied, .invalidUser, .alreadyEnrolled, .duplicate, .storageFull, .enrollFailed,
      .notDeleted, .notDeletedFromReader, .readerFault:
      self.init(.readerError)
    }
  }
}
