import SystemdBus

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
  public var message: String { frozen?.frozenMessage ?? messageOfKind }

  private var messageOfKind: String {
    switch kind {
    case .unavailable: "fprintd is not installed or cannot start; install it, or see `systemctl status fprintd`."
    case .untrusted: "The program that answers as fprintd does not run as root; check what is installed."
    case .stopped: "fprintd stopped or does not answer; try again."
    case .permissionDenied: "polkit did not allow it; use a local, active session and give your password when asked."
    case .invalidUser: "That is not a user name; check its spelling."
    case .noReader: "No fingerprint reader was found; plug one in, or run `fingerkey doctor`."
    case .busy: "Another program is using the reader; close its prompt, then try again."
    case .notEnrolled: "No such finger is enrolled on this reader; add one with `fingerkey enroll`."
    case .alreadyEnrolled: "That finger is already enrolled; choose another, or replace it."
    case .duplicate: "This finger is already enrolled, under another name or user; delete that print, or use another."
    case .storageFull: "The reader has no room for another print; delete one, then try again."
    case .enrollFailed: "The reader could not enroll the finger; clean it, then try again."
    case .notDeleted: "fprintd could not delete the print; see `journalctl -u fprintd`."
    case .notDeletedFromReader: "The print is gone, but the reader kept its template; try again if it fills up."
    case .disconnected: "The reader was disconnected or is too hot; plug it in or let it rest, then try again."
    case .readerFault: "The reader reported a fault; try again, and run `fingerkey doctor` if it goes on."
    case .slept: "The machine went to sleep; try again."
    case .timedOut: "No finger came in time; try again."
    case .cancelled: "Cancelled."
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
