import FingerKeyMessages

/// Why fprintd or a reader did not do what was asked.
public struct FprintError: Error, Equatable, Sendable, CustomStringConvertible {
  /// The cause of an error.
  public enum Kind: Sendable {
    /// fprintd is not installed or cannot start, or there is no system bus.
    case unavailable
    /// The program that answers under fprintd's name does not run as root.
    case untrusted
    /// fprintd exited during the call, or it or polkitd stopped answering.
    case stopped
    /// polkit or the bus did not allow the call.
    case permissionDenied
    /// The user name is empty, or could lead out of fprintd's print store.
    case invalidUser
    /// The reader is not plugged in.
    case noReader
    /// Another program has claimed the reader.
    case busy
    /// The user has no print of that finger on the reader, or no print at all.
    case notEnrolled
    /// That finger already has a print, and replacing it was not asked for. Nothing has changed.
    case alreadyEnrolled
    /// The touch belongs to a finger that is already enrolled, under any name or user.
    case duplicate
    /// The reader has no room for another print.
    case storageFull
    /// The reader could not make a print from the touches.
    case enrollFailed
    /// The print could not be deleted, and is still enrolled.
    case notDeleted
    /// The print is no longer enrolled, but its template is still on the reader's chip.
    case notDeletedFromReader
    /// The reader was unplugged, is too hot, or had a protocol error. fprintd does not say which.
    case disconnected
    /// fprintd reported another fault, or something that this library does not know.
    case readerFault
    /// The machine went to sleep.
    case slept
    /// No usable touch came in time.
    case timedOut
    /// The task was cancelled.
    case cancelled
  }

  /// The cause. Programs branch on this, and never on the message.
  public let kind: Kind
  /// The program that is running but does not answer, if that is the cause. The kind is then `stopped`.
  package private(set) var frozen: SystemService?

  /// Creates an error of the given kind.
  public init(_ kind: Kind) {
    self.kind = kind
  }

  package init(frozen service: SystemService) {
    kind = .stopped
    frozen = service
  }

  /// One sentence for the user, with the cause and the next step.
  public var message: String { detail.text }

  /// The catalogue's entry for `message`.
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

  /// The same text as `message`.
  public var description: String { message }

  /// Whether only one reader is affected, so that another may work.
  package var concernsOneReader: Bool {
    switch kind {
    case .busy, .readerFault, .noReader: true
    default: false
    }
  }

  /// The error for a wait that ended without an event.
  static var waitEnded: FprintError {
    if Task.isCancelled { return FprintError(.cancelled) }
    return FprintError(.timedOut)
  }
}
