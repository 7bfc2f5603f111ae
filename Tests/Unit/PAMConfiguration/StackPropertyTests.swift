import Testing

@testable import FingerKeyPAMConfiguration

/// Checks the simulation and setup against the real libpam, on seeded random stacks.
struct StackPropertyTests {
  private let libpam: RealLibpam

  init() throws {
    libpam = try RealLibpam()
  }

  @Test func theSimulationDecidesAsLibpamDoes() throws {
    var passCount = 0
    for seed: UInt64 in 1...300 {
      var random = RandomStacks(seed: seed)
      let files = random.arbitraryFiles()
      let stack = configuration(files).stack(of: "sudo")
      for _ in 1...4 {
        let results = random.moduleResults()
        let expected = try libpam.passes("sudo", in: files, results: results)
        let run = try StackRun(stack, .withoutFinger, in: circumstances(results))
        #expect(run.passes == expected, "seed \(seed): \(files.mapValues(text)) \(results)")
        if expected { passCount += 1 }
      }
    }
    #expect((200...1000).contains(passCount))
  }

  @Test func setupKeepsItsPromisesOnPlausibleMachines() throws {
    for seed: UInt64 in 1...25 {
      var random = RandomStacks(seed: seed)
      let original = random.plausibleMachine()
      let plan = try directPlan(for: original)
      let done = original.applying(plan.changes)

      let hadFprintd = configuration(original).stack(of: "some-locker").rules.contains { $0.isOtherFingerprint }
      let services = ["sudo", "polkit-1", "gdm-fingerprint"] + (hadFprintd ? ["some-locker"] : [])
      for service in services {
        let passwordService = service == "gdm-fingerprint" ? "gdm-password" : service
        try expectSafety(of: service, passwordService, from: original, to: done, using: &random, "seed \(seed)")
        #expect(plan.after.takesFinger(service), "seed \(seed), \(service)")
        #expect(try touchOpens(service, in: done), "seed \(seed), \(service)")
      }
      #expect(!done.contains { $0.key != SetupRecord.path && text($0.value).contains("fprintd") }, "seed \(seed)")
      // Otherwise a missing module would make pam_setcred fail, except in Debian's libpam.
      let ourRules = plan.after.uses(of: PAMRule.fingerkey)
      let failureActions = ourRules.map { $0.control.action(on: ModuleResults(named: "module_unknown")) }
      let actionsWithoutJump: [ControlAction] = [.ignore, .bad, .die]
      #expect(failureActions.allSatisfy { actionsWithoutJump.contains($0) }, "seed \(seed)")
      #expect(plan.after.servicesKeepingLockOut == [], "seed \(seed)")
      #expect(plan.after.servicesFillingFaillock == [], "seed \(seed)")
      #expect(try directPlan(for: done).isEmpty, "seed \(seed)")
      #expect(afterDirectUndo(done) == original, "seed \(seed)")
    }
  }

  @Test func onStacksOfAnyShapeSetupIsSafeOrRefuses() throws {
    var doneCount = 0
    for seed: UInt64 in 1...120 {
      var random = RandomStacks(seed: seed)
      let original = random.baseFiles.overwritten(with: random.arbitraryFiles())
      guard let plan = try? directPlan(for: original) else { continue }
      let done = original.applying(plan.changes)
      doneCount += 1

      try expectSafety(of: "sudo", "sudo", from: original, to: done, using: &random, "seed \(seed)")
      #expect(afterDirectUndo(done) == original, "seed \(seed)")
    }
    #expect(doneCount > 12)
  }

  /// Without a touch nothing has changed, and a touch gets in only where a right password would.
  private func expectSafety(
    of service: String,
    _ passwordService: String,
    from original: Files,
    to done: Files,
    using random: inout RandomStacks,
    _ comment: Comment
  ) throws {
    for _ in 1...8 {
      let results = random.moduleResults()
      let before = try libpam.passes(passwordService, in: original, results: results)
      #expect(try libpam.passes(passwordService, in: done, results: results) == before, comment)

      let wrongPassword = withPassword(acceptedBy: [], results)
      guard try libpam.passes(service, in: done, results: wrongPassword, matchingModule: "pam_fingerkey") else {
        continue
      }
      if try libpam.passes(service, in: original, results: wrongPassword) { continue }
      let choices = RandomStacks.passwordModules.map { [$0] } + [RandomStacks.passwordModules]
      let somePasswordPasses = try choices.contains { modules in
        try libpam.passes(passwordService, in: original, results: withPassword(acceptedBy: modules, results))
      }
      #expect(somePasswordPasses, comment)
    }
  }

  private func touchOpens(_ service: String, in files: Files) throws -> Bool {
    let passingChecks = Dictionary(uniqueKeysWithValues: RandomStacks.checks.map { ($0, "success") })
    let results = withPassword(acceptedBy: [], passingChecks)
    return try libpam.passes(service, in: files, results: results, matchingModule: "pam_fingerkey")
  }

  private func withPassword(acceptedBy modules: [String], _ results: [String: String]) -> [String: String] {
    var changed = results
    for module in RandomStacks.passwordModules {
      let refusal = modules.isEmpty ? "auth_err" : "user_unknown"
      changed[module] = modules.contains(module) ? "success" : refusal
    }
    return changed
  }

  private func circumstances(_ results: [String: String]) -> Circumstances {
    results.reduce(Circumstances()) { $0.with(ModuleResults(named: $1.value), for: $1.key) }
  }
}
