/// Refusals about system sign-in.
package enum SignInMessage: KindMessages {
  package static let notEnabled: Message = Message(
    "sign-in.not-enabled",
    "Fingerprint sign-in is off; turn it on with `fingerkey enable`.")

  package static let accountMismatch: Message = Message(
    "sign-in.account-mismatch",
    "The sign-in belongs to another account; sign in as that account, or remove it.")

  package static let needsTouch: Message = Message(
    "sign-in.needs-touch",
    "Only a touch opens this sign-in; use the finger, or the app's own password.")

  package static func madeUnderFormerUID(uid: UInt32) -> Message {
    Message(
      "sign-in.made-under-former-uid",
      """
      This account had uid {uid} when its sign-in was set up, and that works under no other; run `fingerkey \
      enable`, or have the uid changed back.
      """,
      ["uid": uid])
  }

  package static let expiredButNotErased: Message = Message(
    "sign-in.expired-but-not-erased",
    "Fingerprint sign-in was unused for too long; use your password, or correct the date if it is wrong.")

  package static let enrollmentChanged: Message = Message(
    "sign-in.enrollment-changed",
    "The enrolled fingers changed, so fingerprint sign-in is off; use your password, then run `fingerkey enable`.")

  package static let printsRestored: Message = Message(
    "sign-in.prints-restored",
    """
    The prints were restored from a backup that changed their folders' times, or a finger was added and removed, so \
    fingerprint sign-in is off; use your password, then run `fingerkey enable`.
    """)

  package static let passwordChanged: Message = Message(
    "sign-in.password-changed",
    """
    The account password was changed or must be reset, so fingerprint sign-in is off; use your password, then run \
    `fingerkey enable`.
    """)

  package static let expired: Message = Message(
    "sign-in.expired",
    """
    It was too old or unused for too long, so fingerprint sign-in is off; use your password, then run `fingerkey \
    enable`.
    """)

  package static let revoked: Message = Message(
    "sign-in.revoked",
    "An administrator revoked it, so fingerprint sign-in is off; use your password, then run `fingerkey enable`.")

  package static let keyLost: Message = Message(
    "sign-in.key-lost",
    """
    This machine's key is gone or has changed, so fingerprint sign-in is off; use your password, then run \
    `fingerkey enable`.
    """)
}
