/// What `pinentry-fingerkey` says.
package enum PinentryMessage {
  package static let usage: Message = Message(
    "pinentry.usage",
    "gpg-agent runs this program; name it as pinentry-program in gpg-agent.conf, as pinentry-fingerkey(1) shows.")

  package static let noRealPinentry: Message = Message(
    "pinentry.no-real-pinentry",
    "No other pinentry could be started to ask for passphrases; install one, such as pinentry-curses.")

  package static func useReason(key: String) -> Message {
    Message(
      "pinentry.use-reason",
      "Unlock the GnuPG key {key}.",
      ["key": key])
  }

  package static func storeReason(key: String) -> Message {
    Message(
      "pinentry.store-reason",
      "Store the passphrase of the GnuPG key {key}.",
      ["key": key])
  }

  package static let enterToType: Message = Message(
    "pinentry.enter-to-type",
    "Press Enter to type its passphrase instead.")

  package static let enterToSkip: Message = Message(
    "pinentry.enter-to-skip",
    "Press Enter to go on without storing it.")

  package static func notStored(reason: String) -> Message {
    Message(
      "pinentry.not-stored",
      "The passphrase was not stored ({reason}), and gpg goes on.",
      ["reason": reason])
  }
}
