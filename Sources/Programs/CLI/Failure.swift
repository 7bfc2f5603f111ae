import FingerKeyCore
import FingerKeyMessages
import Fprint

/// Why a command did not do what was asked. Any error that a command throws ends as one of these.
struct Failure: Error, Equatable {
  let reason: String
  /// The cause and the next step.
  let message: String
  let exitCode: Int32

  /// For a cause that the service's table has no reason for.
  init(reason: String = "failed", _ message: String) {
    self.reason = reason
    self.message = message.printable
    exitCode = 1
  }

  init(_ error: any Error) {
    switch error {
    case let failure as Failure: self = failure
    case let refusal as Refusal: self.init(refusal: refusal.reason == .cancelled ? .stopped : refusal)
    case let error as FprintError: self.init(fprintd: error)
    default: self.init("\(error)")
    }
  }

  private init(refusal: Refusal) {
    (reason, message, exitCode) = (refusal.reason.rawValue, refusal.message, refusal.reason.exitCode)
  }

  private init(fprintd error: FprintError) {
    func refused(_ reason: Reason) -> Failure { Failure(refusal: Refusal(reason, error.message)) }
    self =
      switch error.kind {
      case .unavailable, .untrusted, .stopped: refused(.serviceUnavailable)
      case .permissionDenied: refused(.notAllowed)
      case .invalidUser: refused(.invalid)
      case .noReader: refused(.noReader)
      case .busy: refused(.busy)
      case .notEnrolled: refused(.notEnrolled)
      case .enrollFailed, .disconnected, .readerFault, .slept: refused(.readerError)
      case .timedOut: refused(.timedOut)
      case .cancelled: refused(.cancelled)
      case .alreadyEnrolled: Failure(reason: "already-enrolled", error.message)
      case .duplicate: Failure(reason: "duplicate", error.message)
      case .storageFull: Failure(reason: "reader-full", error.message)
      case .notDeleted, .notDeletedFromReader: Failure(error.message)
      }
  }
}

/// Ends the command with nothing more said.
struct QuietExit: Error {
  let code: Int32
}

extension Refusal {
  /// The usual sentence for a cancel points to the password, which is no advice to someone who pressed Ctrl-C here.
  static let stopped: Refusal = Refusal(.cancelled, "Cancelled.")
}
