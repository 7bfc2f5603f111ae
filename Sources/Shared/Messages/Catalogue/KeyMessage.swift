/// Refusals about an app's key.
package enum KeyMessage: KindMessages {
  package static let notEnabled: Message = Message(
    "key.not-enabled",
    "This app has no key here; sign in to the app with its password and set one up.")

  package static let accountMismatch: Message = Message(
    "key.account-mismatch",
    "The key belongs to another account; sign in as that account, or remove it.")

  package static let needsTouch: Message = Message(
    "key.needs-touch",
    "Only a touch opens this key; use the finger, or the app's own password.")

  package static func madeUnderFormerUID(uid: UInt32) -> Message {
    Message(
      "key.made-under-former-uid",
      """
      This account had uid {uid} when its key was set up, and that works under no other; set it up again in the \
      app, or have the uid changed back.
      """,
      ["uid": uid])
  }

  package static let expiredButNotErased: Message = Message(
    "key.expired-but-not-erased",
    """
    The key is too old or was unused for too long; sign in to the app with its password and set it up again, or \
    correct the date if it is wrong.
    """)

  package static let enrollmentChanged: Message = Message(
    "key.enrollment-changed",
    "The enrolled fingers changed, so the key was erased; sign in to the app with its password and set it up again.")

  package static let printsRestored: Message = Message(
    "key.prints-restored",
    """
    The prints were restored from a backup that changed their folders' times, or a finger was added and removed, so \
    the key was erased; sign in to the app with its password and set it up again.
    """)

  package static let passwordChanged: Message = Message(
    "key.password-changed",
    """
    The account password was changed or must be reset, so the key was erased; sign in to the app with its password \
    and set it up again.
    """)

  package static let expired: Message = Message(
    "key.expired",
    """
    It was too old or unused for too long, so the key was erased; sign in to the app with its password and set it \
    up again.
    """)

  package static let revoked: Message = Message(
    "key.revoked",
    "An administrator revoked it, so the key was erased; sign in to the app with its password and set it up again.")

  package static let keyLost: Message = Message(
    "key.key-lost",
    """
    This machine's key is gone or has changed, so the key was erased; sign in to the app with its password and set \
    it up again.
    """)
}
