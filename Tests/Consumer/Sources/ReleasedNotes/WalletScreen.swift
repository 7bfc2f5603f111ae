import FingerKey

/// A local secret whose data key is behind the finger, on a machine with a TPM.
struct WalletScreen {
  private let wallet: WalletUnlock = WalletUnlock(app: "org.example.Notes.Wallet", options: .terminal)
  let file: WalletFile

  func run() async throws {
    let note = try await file.exists ? open() : create()
    say("Your secret note: \(note.revealText())")
    await menu([
      "status": { show(await wallet.status()) },
      "on": { try await wallet.enable(reason: "Unlock with a finger") { try file.key(password: askPassword()) } },
      "off": { try await wallet.disable { _ = try file.key(password: askPassword()) } },
    ])
  }

  private func create() async throws -> Secret {
    let (key, note) = (DataKey(), Secret(try ask("A secret note:")))
    try file.create(note, key: key, password: askPassword())
    await wallet.forget()
    await offer(key)
    return note
  }

  private func open() async throws -> Secret {
    switch await wallet.unlock(reason: "Read your secret note", open: file.note) {
    case .signedIn(let note): return note
    case .usePassword(let why):
      say(why.message)
      let key = try file.key(password: askPassword())
      await offer(key)
      return try file.note(key: key)
    }
  }

  private func offer(_ key: DataKey) async {
    await attempt { try await wallet.offer(key, reason: "Unlock with a finger", ask: askAboutFinger) }
  }
}
