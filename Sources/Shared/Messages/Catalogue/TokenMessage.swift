/// Refusals about an app's token.
package enum TokenMessage: KindMessages {
  package static let notEnabled: Message = Message(
    "token.not-enabled",
    "This app has no token here; sign in to the app with its password and set one up.")

  package static let accountMismatch: Message = Message(
    "token.account-mismatch",
    "The token belongs to another account; sign in as that account, or remove it.")

  package static let needsTouch: Message = Message(
    "token.needs-touch",
    "Only a touch opens this token; use the finger, or the app's own password.")

  package static func madeUnderFormerUID(uid: UInt32) -> Message {
    Message(
      "token.made-under-former-uid",
      """
      This account had uid {uid} when its token was set up, and that works under no other; set it up again in the \
      app, or have the uid changed back.
      """,
      ["uid": uid])
  }

  package static let expiredButNotErased: Message = Message(
    "token.expired-but-not-erased",
    """
    The token is too old or was unused for too long; sign in to the app with its password and set it up again, or \
    correct the date if it is wrong.
    """)

  package static let enrollmentChanged: Message = Message(
    "token.enrollment-changed",
    "The enrolled fingers changed, so the token was erased; sign in to the app with its password and set it up again.")

  package static let printsRestored: Message = Message(
    "token.prints-restored",
    """
    The prints were restored from a backup that changed their folders' times, or a finger was added and removed, so \
    the token was erased; sign in to the app with its password and set it up again.
    """)

  package static let passwordChanged: Message = Message(
    "token.password-changed",
    """
    The account password was changed or must be reset, so the token was erased; sign in to the app with its \
    password and set it up again.
    """)

  package static let expired: Message = Message(
    "token.expired",
    """
    It was too old or unused for too long, so the token was erased; sign in to the app with its password and set it \
    up again.
    """)

  package static let revoked: Message = Message(
    "token.revoked",
    "An administrator revoked it, so the token was erased; sign in to the app with its password and set it up again.")

  package static let keyLost: Message = Message(
    "token.key-lost",
    """
    This machine's key is gone or has changed, so the token was erased; sign in to the app with its password and \
    set it up again.
    """)
}
