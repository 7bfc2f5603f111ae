/// What `git-credential-fingerkey` says.
package enum GitCredentialMessage {
  package static let usage: Message = Message(
    "git-credential.usage",
    """
    git runs this program with get, store or erase; turn it on with `git config --global credential.helper \
    fingerkey`.
    """)

  package static let malformedRequest: Message = Message(
    "git-credential.malformed-request",
    """
    The request needs name=value lines with a protocol and a host, and no carriage return or NUL; see \
    git-credential(1).
    """)

  package static func requestTooLarge(kibibytes: Int) -> Message {
    Message(
      "git-credential.request-too-large",
      "The request is larger than {kibibytes} KiB, so it is ignored; check what sends it.",
      ["kibibytes": kibibytes])
  }

  package static func useReason(place: String) -> Message {
    Message(
      "git-credential.use-reason",
      "Give git your login for {place}.",
      ["place": place])
  }

  package static func storeReason(place: String) -> Message {
    Message(
      "git-credential.store-reason",
      "Store your git login for {place}.",
      ["place": place])
  }

  package static func replaceReason(place: String) -> Message {
    Message(
      "git-credential.replace-reason",
      "Replace your stored git login for {place}.",
      ["place": place])
  }

  package static let enterForPassword: Message = Message(
    "git-credential.enter-for-password",
    "Press Enter to use a password instead.")

  package static let enterToSkip: Message = Message(
    "git-credential.enter-to-skip",
    "Press Enter to go on without storing it.")

  package static func passwordPrompt(user: String) -> Message {
    Message(
      "git-credential.password-prompt",
      "Password for {user} on this machine (or Enter, to let git ask):",
      ["user": user])
  }

  package static func stored(app: String) -> Message {
    Message(
      "git-credential.stored",
      "The login is stored as the lasting token {app}.",
      ["app": app])
  }

  package static let notStored: Message = Message(
    "git-credential.not-stored",
    "The login was not stored.")

  package static func rejected(app: String) -> Message {
    Message(
      "git-credential.rejected",
      "The login was rejected, so git will ask for a new one next time; the token {app} is kept until one works.",
      ["app": app])
  }

  package static func leftOut(place: String) -> Message {
    Message(
      "git-credential.left-out",
      """
      The last login for {place} was rejected, so git asks this time; to retry the stored one, stop git and run it \
      again.
      """,
      ["place": place])
  }

  package static func notALogin(app: String) -> Message {
    Message(
      "git-credential.not-a-login",
      "The token {app} does not hold username= and password= lines; delete it with `fingerkey token delete`.",
      ["app": app])
  }

  package static let terminalIsShared: Message = Message(
    "git-credential.terminal-is-shared",
    "Another program could read your account password from this terminal; run git again, with one remote at a time.")
}
