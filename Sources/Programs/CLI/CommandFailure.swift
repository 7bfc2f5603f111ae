import FingerKeyCore
import FingerKeyMessages
import Fprint

/// Why a command did not do what was asked. Every error of a command is turned into one of these to be reported.
struct CommandFailure: Error, Equatable {
  private static let generalReason: String = "failed"
  private static let generalExitCode: Int32 = 1

  /// The value of `reason` in JSON.
  let reason: String
  /// The cause and the next step.
  let message: String
  let exitCode: Int32

  /// Creates a failure whose cause is none of the service's reasons.
  init(reason: String = CommandFailure.generalReason, _ message: Message) {
    self.init(reason: reason, message.text)
  }

  /// Creates such a failure from text that is already composed.
  init(reason: String = CommandFailure.generalReason, _ text: String) {
    self.reason = reason
    message = text.printable
    exitCode = Self.generalExitCode
  }

  init(_ error: any Error) {
    switch error {
    case let failure as CommandFailure:
      self = failure
    case let refusal as Refusal where refusal.reason == .cancelled:
      self.init(refusal: .stopped)
    case let refusal as Refusal:
      self.init(refusal: refusal)
    case let error as FprintError:
      self = Self.describing(error)
    default:
      self.init(String(describing: error))
    }
  }

  private init(refusal: Refusal) {
    reason = refusal.reason.rawValue
    message = refusal.message
    exitCode = refusal.reason.exitCode
  }

  private static func describing(_ error: FprintError) -> CommandFailure {
    func refused(_ reason: Reason) -> CommandFailure {
      CommandFailure(refusal: Refusal(reason, error.detail))
    }
    return switch error.kind {
    case .unavailable, .untrusted, .stopped: refused(.serviceUnavailable)
    case .permissionDenied: refused(.notAllowed)
    case .invalidUser: refused(.invalid)
    case .noReader: refused(.noReader)
    case .busy: refused(.busy)
    case .notEnrolled: refused(.notEnrolled)
    case .enrollFailed, .disconnected, .readerFault, .slept: refused(.readerError)
    case .timedOut: refused(.timedOut)
    case .cancelled: refused(.cancelled)
    case .alreadyEnrolled: CommandFailure(reason: "already-enrolled", error.detail)
    case .duplicate: CommandFailure(reason: "duplicate", error.detail)
    case .storageFull: CommandFailure(reason: "reader-full", error.detail)
    case .notDeleted, .notDeletedFromReader: CommandFailure(error.detail)
    }
  }
}

extension Refusal {
  /// The user stopped the command. The standard message would advise the password, which does not help after Ctrl-C.
  static let stopped: Refusal = Refusal(.cancelled, ReaderMessage.cancelled)
}
