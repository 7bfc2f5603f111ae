import FingerKey
import FingerKeyPlatform
import FingerKeySystem
import FingerKeyTestSupport
import Testing

@Suite(.needsRoot, .timeLimit(.minutes(5))) @EventLoop
struct AuditTests {
  @Test func everyAttemptAndChangeIsRecordedWithItsAskerAndReason() async throws {
    try await Desk.run { desk in
      #expect(await desk.reason(.signIn()) == .notEnabled)
      try await desk.touch(.enable)
      try await desk.touch(.signIn(), with: ["wrong", "index"])
      try await desk.touch(.store("hunter2", context: "confidential"))
      #expect(await desk.reason(.token(), with: []) == .cancelled)
      try await desk.touch(.refresh { "hunter3" })
      try await desk.alice.lock()
      _ = await refusal { try await desk.alice.unlock(password: Secret("hunter4")) }
      try await desk.alice.disable(password: password)
      try await desk.alice.revoke(user: "alice")
      let events = try await desk.alice.log()
      #expect(
        events.map { [$0.name, $0.service, $0.app, $0.reason].compactMap(\.self).joined(separator: " ") } == [
          "biometric_login_success", "biometric_enabled",
          "biometric_login_failed sudo no-match", "biometric_login_success sudo",
          "biometric_login_success \(notes)", "biometric_enabled \(notes)",
          "fallback_to_password \(notes) cancelled",
          "biometric_login_success \(notes)", "token_refreshed \(notes)",
          "biometric_locked", "password_rejected wrong-password", "biometric_unlocked", "biometric_disabled",
          "biometric_invalidated \(notes) revoked",
        ])
      #expect(events.allSatisfy { $0.program == "/usr/bin/tester" && $0.time == desk.host.clock.date })
      #expect(try await desk.alice.log(limit: 2) == events.suffix(2))
      #expect(try await Client(user: "bob", busAddress: desk.bench.address).log() == [])
      let written = desk.host.messages + desk.host.journal.flatMap(\.fields.values)
      #expect(written.filter { ["hunter", "secret", "confidential"].contains(where: $0.containsIgnoringCase) } == [])
    }
  }

  @Test func statisticsCoverThirtyDays() async throws {
    try await Desk.ready { desk in
      #expect(await desk.reason(.signIn(), with: ["wrong"]) == .cancelled)
      #expect(await desk.reason(.signIn(), with: []) == .cancelled)
      try await desk.call("NoteSignIn", .string("sudo"))
      desk.host.pass(30 * day)
      let figures = try await desk.alice.statistics()
      #expect([figures.matches, figures.misses, figures.failures, figures.fallbacks] == [4, 1, 1, 2])
      #expect(figures.successRate == 0.8 && figures.fingerShare == 0.5)
      desk.host.pass(1)
      #expect(try await desk.alice.statistics().successRate == nil)
    }
  }

  @Test func aFloodOfRefusalsCannotPushAMissOutOfTheJournal() async throws {
    try await Desk.run { desk in
      for _ in 0..<110 { #expect(await desk.reason(.token()) == .notEnabled) }
      _ = await desk.reason(.verify, with: ["wrong"], Prompt(reason: nil, attempts: 1))
      let names = try await desk.alice.log(limit: 1000).map(\.name)
      #expect(names.count == 102 && names.suffix(2) == ["events_dropped", "biometric_login_failed"])
    }
  }
}
