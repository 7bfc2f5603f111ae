/// What `fingerkey` says in the `token` and `key` commands.
package enum CredentialCommandMessage {
  // MARK: Lists

  package static let appHeading: Message = Message(
    "credential-command.app-heading",
    "APP")

  package static let accountHeading: Message = Message(
    "credential-command.account-heading",
    "ACCOUNT")

  package static let lastUsedHeading: Message = Message(
    "credential-command.last-used-heading",
    "LAST USED")

  package static let expiresHeading: Message = Message(
    "credential-command.expires-heading",
    "EXPIRES")

  package static let heldByHeading: Message = Message(
    "credential-command.held-by-heading",
    "HELD BY")

  package static let neverExpires: Message = Message(
    "credential-command.never-expires",
    "never")

  package static let expired: Message = Message(
    "credential-command.expired",
    "expired")

  package static func erased(reason: String) -> Message {
    Message(
      "credential-command.erased",
      "erased: {reason}",
      ["reason": reason])
  }

  package static let noTokens: Message = Message(
    "credential-command.no-tokens",
    "No token is stored; add one with `fingerkey token store APP`.")

  package static let noKeys: Message = Message(
    "credential-command.no-keys",
    "No key is stored; add one with `fingerkey key create APP`.")

  // MARK: Reading a secret

  package static let secretPrompt: Message = Message(
    "credential-command.secret-prompt",
    "Secret (not shown):")

  package static func pipedSecretTooLong(kibibytes: Int) -> Message {
    Message(
      "credential-command.piped-secret-too-long",
      "The secret is longer than {kibibytes} KiB; store a key to it instead.",
      ["kibibytes": kibibytes])
  }

  package static let pipedSecretIsEmpty: Message = Message(
    "credential-command.piped-secret-is-empty",
    "The secret is empty; pipe it to standard input.")

  package static let typedSecretTooLong: Message = Message(
    "credential-command.typed-secret-too-long",
    "A typed secret is one line of under 4 KiB; pipe this one to standard input.")

  package static let typedSecretIsEmpty: Message = Message(
    "credential-command.typed-secret-is-empty",
    "The secret is empty; type it, or pipe it in.")

  // MARK: Tokens

  package static func storedToken(app: String, date: String) -> Message {
    Message(
      "credential-command.stored-token",
      "Stored the token of {app}; it expires on {date} at the latest.",
      ["app": app, "date": date])
  }

  package static func storedTokenWithoutEnd(app: String) -> Message {
    Message(
      "credential-command.stored-token-without-end",
      "Stored the token of {app}; it never expires.",
      ["app": app])
  }

  package static func tokenNotWritten(error: String) -> Message {
    Message(
      "credential-command.token-not-written",
      "The token could not be written ({error}); check where standard output goes.",
      ["error": error])
  }

  package static func refreshedToken(app: String) -> Message {
    Message(
      "credential-command.refreshed-token",
      "Refreshed the token of {app}.",
      ["app": app])
  }

  package static func deletedToken(app: String) -> Message {
    Message(
      "credential-command.deleted-token",
      "Deleted the token of {app}.",
      ["app": app])
  }

  package static func noTokenToDelete(app: String) -> Message {
    Message(
      "credential-command.no-token-to-delete",
      "There is no token of {app}, so there is nothing to delete.",
      ["app": app])
  }

  // MARK: The command of `token refresh`

  package static func refreshNotStarted(error: String) -> Message {
    Message(
      "credential-command.refresh-not-started",
      "The command could not be started ({error}), so the old token stays; fix it, then try again.",
      ["error": error])
  }

  package static let refreshTimedOut: Message = Message(
    "credential-command.refresh-timed-out",
    "The command took over five minutes, so the old token stays; fix it, then try again.")

  package static func refreshPrintedTooMuch(kibibytes: Int) -> Message {
    Message(
      "credential-command.refresh-printed-too-much",
      "The command printed more than {kibibytes} KiB, so the old token stays; fix it, then try again.",
      ["kibibytes": kibibytes])
  }

  package static let refreshPrintedNothing: Message = Message(
    "credential-command.refresh-printed-nothing",
    "The command printed nothing, so the old token stays; fix it, then try again.")

  package static func refreshFailed(code: Int) -> Message {
    Message(
      "credential-command.refresh-failed",
      "The command failed with exit code {code}, so the old token stays; fix it, then try again.",
      ["code": code])
  }

  package static func refreshKilled(signal: Int) -> Message {
    Message(
      "credential-command.refresh-killed",
      "The command was ended by signal {signal}, so the old token stays; fix it, then try again.",
      ["signal": signal])
  }

  // MARK: Keys

  package static func confirmReplacingKey(app: String) -> Message {
    Message(
      "credential-command.confirm-replacing-key",
      "{app} has a key that its server may still trust. Replace it?",
      ["app": app])
  }

  package static func madeKeyInTPM(app: String) -> Message {
    Message(
      "credential-command.made-key-in-tpm",
      "Made the key of {app} in the TPM; `fingerkey key public` shows its public half.",
      ["app": app])
  }

  package static func madeKeyUnderHostKey(app: String) -> Message {
    Message(
      "credential-command.made-key-under-host-key",
      "Made the key of {app} under the host key, as no TPM is in use; `fingerkey key public` shows its public half.",
      ["app": app])
  }

  package static func deletedKey(app: String) -> Message {
    Message(
      "credential-command.deleted-key",
      "Deleted the key of {app}.",
      ["app": app])
  }

  package static func noKeyToDelete(app: String) -> Message {
    Message(
      "credential-command.no-key-to-delete",
      "There is no key of {app}, so there is nothing to delete.",
      ["app": app])
  }

  package static let challengePrompt: Message = Message(
    "credential-command.challenge-prompt",
    "Type the challenge, then Enter.")

  package static let challengeTooLarge: Message = Message(
    "credential-command.challenge-too-large",
    "The challenge is larger than 4 KiB; send a shorter one.")

  package static let challengeIsNotText: Message = Message(
    "credential-command.challenge-is-not-text",
    "The challenge is not text; send it in base64 or hexadecimal.")

  package static let challengeIsEmpty: Message = Message(
    "credential-command.challenge-is-empty",
    "The challenge is empty; pipe it to standard input.")
}
