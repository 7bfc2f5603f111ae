import FingerKeyCore
import FingerKeyPolicy

/// One user's state and the facts around it. It starts with a new sign-in, token and key.
struct Scene {
  var state = UserState()
  var input = PolicyInput.usual

  init() throws {
    for id in [.signIn, notes, wallet] {
      try create(id)
    }
  }

  /// Creates a credential for the app account "ann".
  mutating func create(_ id: CredentialID, lifetime: Int? = nil) throws {
    let binding = try acceptMatch(for: AccessRequest(.create, id))
    var record = CredentialRecord(binding, given: input)
    record.lifetime = lifetime
    record.account = "ann"
    state.records[id] = record
  }

  /// Makes a request, which reviews the state, and returns the reason if it is refused.
  mutating func ask(
    _ id: CredentialID = .signIn,
    to purpose: AccessRequest.Purpose = .use,
    account: String? = nil
  ) -> Reason? {
    let request = AccessRequest(purpose, id, account: account)
    return state.reviewAndCheck(request, given: input)?.reason
  }

  /// Uses a credential with a matching finger.
  mutating func match(_ id: CredentialID = .signIn) throws {
    _ = try acceptMatch(for: AccessRequest(.use, id))
  }

  mutating func miss(_ times: Int = 1) {
    let settings = input.settings ?? PolicySettings()
    for _ in 0..<times {
      state.misses.add(under: settings, at: input.now)
    }
  }

  mutating func givePassword() {
    state.acceptPassword(given: input)
  }

  /// Moves both clocks forward.
  mutating func wait(_ seconds: Int) {
    input.now.date += seconds
    input.now.uptime += .seconds(seconds)
  }

  mutating func reboot() {
    input.now.boot += "+"
    input.now.uptime = .zero
  }

  func isErased(_ id: CredentialID) -> Bool {
    state.records[id]?.binding == nil
  }

  private mutating func acceptMatch(for request: AccessRequest) throws -> Binding {
    try state.acceptMatch(
      of: input.enrollment ?? [],
      for: request,
      given: input
    )
  }
}
