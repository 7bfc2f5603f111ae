/// A request that was not granted: one reason for programs, and one sentence for the user.
public struct Refusal: Error, Equatable, Sendable, CustomStringConvertible {
  public let reason: Reason
  /// Says why, and what to do next. It holds no secret and no control character.
  public let message: String

  public init(_ reason: Reason, _ message: String) {
    self.reason = reason
    self.message = message.printable
  }

  /// A refusal in the usual words. After a revocation, the next step depends on the `kind` of credential.
  public init(_ reason: Reason, of kind: CredentialKind = .signIn) {
    self.init(reason, Self.sentence(for: reason, of: kind))
  }

  public var description: String { message }

  package static let screenIsLocked: Refusal = Refusal(
    .notLocal, "The screen is locked, so the finger is kept for the lock screen; use your password, or unlock first.")
  package static let accountHasNoPassword: Refusal = Refusal(
    .notAllowed, "This account has no password, and the finger needs one to fall back on; set one with `passwd`.")
  package static let slowAccountLookup: Refusal = Refusal(
    .serviceUnavailable,
    "Looking up the account takes too long, as when a directory server is down; check the network, then try again.")

  /// A revocation in other words than the usual ones. `cause` begins the sentence.
  package static func revocation(_ reason: Reason, of kind: CredentialKind, because cause: String) -> Refusal {
    Refusal(reason, "\(cause), so \(consequence(for: kind)).")
  }

  private static func consequence(for kind: CredentialKind) -> String {
    kind == .signIn
      ? "fingerprint sign-in is off; use your password, then run `fingerkey enable`"
      : "the \(kind.rawValue) was erased; sign in to the app with its password and set it up again"
  }

  private static func sentence(for reason: Reason, of kind: CredentialKind) -> String {
    switch reason {
    case .tooLarge: "The input is too large; send less."
    case .invalid: "The request is malformed; check its arguments."
    case .notAllowed: "That belongs to another user; ask as that user, or as root."
    case .disabledByAdmin: "An administrator has turned fingerprint sign-in off; use your password."
    case .accountLocked: "The account is locked or has expired; ask an administrator to open it."
    case .notLocal: "The finger works only in your own active session at this machine; use your password."
    case .enrollmentChanged: "The enrolled fingers changed, so \(consequence(for: kind))."
    case .passwordChanged: "The account password was changed or must be reset, so \(consequence(for: kind))."
    case .expired: "It was too old or unused for too long, so \(consequence(for: kind))."
    case .revoked: "An administrator revoked it, so \(consequence(for: kind))."
    case .keyLost: "This machine's key is gone or has changed, so \(consequence(for: kind))."
    case .notEnabled where kind == .signIn: "Fingerprint sign-in is off; turn it on with `fingerkey enable`."
    case .notEnabled: "This app has no \(kind.rawValue) here; sign in to the app with its password and set one up."
    case .lockedOut: "The finger is locked; sign in with your account password, or run `fingerkey unlock`."
    case .tooManyAttempts: "Too many misses; use your password."
    case .idle: "The finger was unused for too long or the date has jumped; sign in once with your account password."
    case .firstLogin: "This login must unlock your keyring or encrypted home; use your password this time."
    case .noReader: "No fingerprint reader was found; use your password, or run `fingerkey doctor`."
    case .notEnrolled: "No finger is enrolled on this reader; add one with `fingerkey enroll`."
    case .lidClosed: "The lid is closed over the reader; use your password."
    case .busy: "The reader is busy with another prompt or an enrollment; use your password this time."
    case .enrollmentUnknown: "The enrolled fingers cannot be checked; use your password, and run `fingerkey doctor`."
    case .keyUnavailable: "The TPM cannot be reached; use your password, and try again later."
    case .readerError: "The fingerprint reader failed; use your password, and run `fingerkey doctor` if it goes on."
    case .timedOut: "No finger came in time; use your password, or try again."
    case .passwordChosen: "You chose the password; enter it to go on."
    case .serviceUnavailable: "The fingerkey service does not answer; use your password, and run `fingerkey doctor`."
    case .wrongPassword: "That is not the account password; try again."
    case .accountMismatch: "The \(kind.rawValue) belongs to another account; sign in as that account, or remove it."
    case .cancelled: "Cancelled; use your password, or try again."
    }
  }
}
