import FingerKeyDBus
import FingerKeyMessages

/// Why fprintd or a reader did not do what was asked.
public struct FprintError: Error, Equatable, Sendable, CustomStringConvertible {
  public enum Kind: Sendable {
    /// fprintd is not installed or cannot start, or there is no system bus.
    case unavailable
    /// Whoever answers under fprintd's name is not root.
    case untrusted
    /// fprintd exited during the call, or it or polkitd stopped answering.
    case stopped
    case permissionDenied
    case invalidUser
    case noReader
    /// Another program has claimed the reader.
    case busy
    case notEnrolled
    /// That finger already has a print, and replacing it was not asked for. Nothing has changed.
    case alreadyEnrolled
    /// The touch belongs to a finger that is already enrolled, under any name or user.
    case duplicate
    case storageFull
    case enrollFailed
    /// The print is still enrolled.
    case notDeleted
    /// The print is no longer enrolled, but its template is still on the reader's chip.
    case notDeletedFromReader
    /// Unplugged, overheated, or a protocol error: fprintd does not say which.
    case disconnected
    case readerFault
    /// The machine went to sleep.
    case slept
    case timedOut
    case cancelled
  }

  public let kind: Kind
  /// With the kind `stopped`: the program that is running but does not answer.
  package private(set) var frozen: SystemService?

  public init(_ kind: Kind) { self.kind = kind }

  package init(frozen service: SystemService) {
    kind = .stopped
    frozen = service
  }

  /// One sentence: the cause and the next step.
  public var message: String { detail.text }

  package var detail: Message {
    if let frozen { return frozen.frozenMessage }
    return switch kind {
    case .unavailable: ReaderMessage.unavailable
    case .untrusted: ReaderMessage.untrusted
    case .stopped: ReaderMessage.stopped
    case .permissionDenied: ReaderMessage.permissionDenied
    case .invalidUser: ReaderMessage.invalidUser
    case .noReader: ReaderMessage.noReader
    case .busy: ReaderMessage.busy
    case .notEnrolled: ReaderMessage.notEnrolled
    case .alreadyEnrolled: ReaderMessage.alreadyEnrolled
    case .duplicate: ReaderMessage.duplicate
    case .storageFull: ReaderMessage.storageFull
    case .enrollFailed: ReaderMessage.enrollFailed
    case .notDeleted: ReaderMessage.notDeleted
    case .notDeletedFromReader: ReaderMessage.notDeletedFromReader
    case .disconnected: ReaderMessage.disconnected
    case .readerFault: ReaderMessage.readerFault
    case .slept: ReaderMessage.slept
    case .timedOut: ReaderMessage.timedOut
    case .cancelled: ReaderMessage.cancelled
    }
  }

  public var description: String { message }

  init(bus error: BusError) {
    switch (error.name(after: "net.reactivated.Fprint.Error."), error.standardName) {
    case ("PermissionDenied", _), (_, "AccessDenied"), (_, "InteractiveAuthorizationRequired"): kind = .permissionDenied
    case ("AlreadyInUse", _), ("ClaimDevice", _): kind = .busy
    case ("NoEnrolledPrints", _): kind = .notEnrolled
    case ("FingerAlreadyEnrolled", _): kind = .alreadyEnrolled
    case ("PrintsNotDeleted", _): kind = .notDeleted
    case ("PrintsNotDeletedFromDevice", _): kind = .notDeletedFromReader
    // GDBus answers UnknownMethod for a reader that has been unplugged.
    case ("NoSuchDevice", _), (_, "UnknownObject"), (_, "UnknownMethod"): kind = .noReader
    // Internal, NoActionInProgress, InvalidFingername, and any that a later fprintd adds.
    case (.some, _): kind = .readerFault
    default: kind = error == .cancelled ? .cancelled : .stopped
    }
  }

  /// For a final status that is neither a match, a no-match nor a completed enrollment.
  init(status: String) {
    switch status {
    case "verify-disconnected", "enroll-disconnected": kind = .disconnected
    case "enroll-duplicate": kind = .duplicate
    case "enroll-data-full": kind = .storageFull
    case "enroll-failed": kind = .enrollFailed
    default: kind = .readerFault
    }
  }

  /// Whether the fault is one reader's, so that another may work.
  package var concernsOneReader: Bool { [.busy, .readerFault, .noReader].contains(kind) }

  /// For a wait that ended with no event.
  static var waitEnded: FprintError { FprintError(Task.isCancelled ? .cancelled : .timedOut) }
}
