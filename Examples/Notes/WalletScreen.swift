import FingerKey

/// Opens a local secret whose data key the finger protects. The finger needs a machine with a TPM.
struct WalletScreen {
  private let wallet: WalletUnlock = WalletUnlock(
    app: "org.example.Notes.Wallet",
    options: .terminal)
  let file: WalletFile

  func run() async throws {
    let note: Secret
    if file.exists {
      note = try await openNote()
    } else {
      note = try await createNote()
    }
    say("Your secret note: \(note.revealText())")
    await runMenu([
      "status": {
        show(await wallet.status())
      },
      "on": {
        try await wallet.enable(reason: "Unlock with a finger", unwrap: unwrapKeyWithPassword)
      },
      "off": {
        try await wallet.disable {
          _ = try unwrapKeyWithPassword()
        }
      },
    ])
  }

  private func createNote() async throws -> Secret {
    let key = DataKey()
    let note = Secret(try ask("A secret note:"))
    let password = try askPassword()
    try file.create(note: note, key: key, password: password)
    // The key of an earlier wallet may still be stored.
    await wallet.forget()
    await offerFinger(for: key)
    return note
  }

  private func openNote() async throws -> Secret {
    switch await wallet.unlock(reason: "Read your secret note", open: file.note) {
    case .signedIn(let note):
      return note
    case .usePassword(let fallback):
      say(fallback.message)
      let key = try unwrapKeyWithPassword()
      await offerFinger(for: key)
      return try file.note(key: key)
    }
  }

  private func unwrapKeyWithPassword() throws -> DataKey {
    let password = try askPassword()
    return try file.key(password: password)
  }

  private func offerFinger(for key: DataKey) async {
    await reportingErrors {
      try await wallet.offer(key, reason: "Unlock with a finger", ask: askAboutFinger)
    }
  }
}
