import FingerKeyCore
import FingerKeyPolicy
import Testing

/// A change to a scene that makes the policy refuse for one reason.
private struct RefusalCause {
  let reason: Reason
  /// The only kind of credential that is refused, or nil if every kind is.
  let kind: StoredKind?
  let apply: (inout Scene) -> Void

  init(
    _ reason: Reason,
    onlyFor kind: StoredKind? = nil,
    apply: @escaping (inout Scene) -> Void
  ) {
    self.reason = reason
    self.kind = kind
    self.apply = apply
  }
}

struct RefusalOrderTests {
  /// One cause for each reason that the policy gives, in the order of precedence.
  private func causes(for id: CredentialID) -> [RefusalCause] {
    let all = [
      RefusalCause(.notAllowed, onlyFor: .signIn) { $0.input.accountIsRoot = true },
      RefusalCause(.disabledByAdmin) { $0.input.settings?.isEnabled = false },
      RefusalCause(.accountLocked) { $0.input.accountIsLocked = true },
      RefusalCause(.notLocal) { $0.input.origin.place = .elsewhere },
      RefusalCause(.enrollmentChanged) { $0.input.enrollment = [9] },
      RefusalCause(.passwordChanged) { $0.input.resetIsForced = true },
      RefusalCause(.expired, onlyFor: .token) { $0.wait(30 * day) },
      RefusalCause(.lockedOut) { $0.state.misses.lockOut() },
      RefusalCause(.tooManyAttempts) { $0.miss(3) },
      RefusalCause(.idle) { $0.input.now.date -= 2 * day },
      RefusalCause(.firstLogin, onlyFor: .signIn) { $0.input.isFirstLogin = true },
      RefusalCause(.enrollmentUnknown) { $0.input.enrollment = nil },
      RefusalCause(.accountMismatch, onlyFor: .token) { $0.state.records[id]?.account = "ben" },
    ]
    return all.filter { cause in
      cause.kind == nil || cause.kind == id.kind
    }
  }

  @Test(arguments: [CredentialID.signIn, notes])
  func ofAnyTwoReasonsTheEarlierOneIsGiven(id: CredentialID) throws {
    var clean = try Scene()
    #expect(clean.ask(id, account: "ann") == nil)

    let causes = causes(for: id)
    for (index, earlier) in causes.enumerated() {
      for later in causes[index...] {
        var scene = clean
        if later.reason != earlier.reason {
          later.apply(&scene)
        }
        earlier.apply(&scene)
        let reason = scene.ask(id, account: "ann")
        #expect(reason == earlier.reason, "together with \(later.reason)")
      }
    }
  }

  @Test(arguments: [CredentialID.signIn, notes])
  func whateverRefusesAScanAlsoRefusesAMatch(id: CredentialID) throws {
    let request = AccessRequest(.use, id, account: "ann")
    for cause in causes(for: id) {
      var scene = try Scene()
      cause.apply(&scene)
      let refusal = #expect(throws: Refusal.self) {
        try scene.state.acceptMatch(of: [2], for: request, given: scene.input)
      }
      #expect(refusal?.reason == cause.reason)
    }
  }

  @Test func notEnabledComesAfterTheCallerAndBeforeTheMisses() throws {
    var scene = try Scene()
    scene.state.records[.signIn] = nil
    #expect(scene.ask() == .notEnabled)
    #expect(scene.ask(to: .verify) == nil)
    #expect(scene.ask(notes) == nil)

    scene.miss(9)
    #expect(scene.ask() == .notEnabled)
    #expect(scene.ask(to: .verify) == .lockedOut)

    scene.input.origin.place = .elsewhere
    #expect(scene.ask() == .notLocal)
  }

  @Test func defaultFactsAllowNothing() throws {
    var scene = try Scene()
    scene.input = PolicyInput(now: scene.input.now, machine: [1])
    for purpose in [AccessRequest.Purpose.create, .use, .verify] {
      #expect(scene.ask(to: purpose) != nil)
      #expect(scene.ask(notes, to: purpose) != nil)
    }
  }
}
