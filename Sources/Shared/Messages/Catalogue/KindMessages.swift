/// The refusals whose wording depends on the kind of credential. Each kind has one type that conforms.
package protocol KindMessages: Sendable {
  static var notEnabled: Message { get }
  static var accountMismatch: Message { get }
  /// The request brought the account password, but the credential was not made to accept it.
  static var needsTouch: Message { get }
  /// The credential was made when the account had another uid.
  static func madeUnderFormerUID(uid: UInt32) -> Message
  /// The credential has expired by a date that may be wrong, so it is not erased yet.
  static var expiredButNotErased: Message { get }

  // Why the credential was revoked.
  static var enrollmentChanged: Message { get }
  static var printsRestored: Message { get }
  static var passwordChanged: Message { get }
  static var expired: Message { get }
  static var revoked: Message { get }
  static var keyLost: Message { get }
}
