import FingerKey
import FingerKeyPlatform
import FingerKeySystem
import FingerKeyTestSupport
import Testing

@Suite(.needsRoot, .timeLimit(.minutes(5))) @EventLoop
struct AuditTests {
  @Test func everyAttemptAndChangeIsRecordedWithItsCallerAndReason() async throws {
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
      let expected = [
        "biometric_login_success",
        "biometric_enabled",
        "biometric_login_failed sudo no-match",
        "biometric_login_success sudo",
        "biometric_login_success \(notes)",
        "biometric_enabled \(notes)",
        "fallback_to_password \(notes) cancelled",
        "biometric_login_success \(notes)",
        "token_refreshed \(notes)",
        "biometric_locked",
        "password_rejected wrong-password",
        "biometric_unlocked",
        "biometric_disabled",
        "biometric_invalidated \(notes) revoked",
      ]
      #expect(events.map(summary) == expected)
      #expect(events.allSatisfy { $0.program == "/usr/bin/tester" })
      #expect(events.allSatisfy { $0.time == desk.platform.clock.date })
      #expect(try await desk.alice.log(limit: 2) == events.suffix(2))
      #expect(try await desk.bob.log() == [])

      let written = desk.platform.messages + desk.platform.journal.flatMap(\.fields.values)
      for secret in ["hunter", "secret", "confidential"] {
        #expect(written.filter { $0.containsIgnoringCase(secret) } == [])
      }
    }
  }

  @Test func statisticsCoverThirtyDays() async throws {
    try await Desk.ready { desk in
      #expect(await desk.reason(.signIn(), with: ["wrong"]) == .cancelled)
      #expect(await desk.reason(.signIn(), with: []) == .cancelled)
      try await desk.call("NoteSignIn", .string("sudo"))

      desk.platform.pass(30 * day)
      let statistics = try await desk.alice.statistics()
      #expect(statistics.matches == 4)
      #expect(statistics.misses == 1)
      #expect(statistics.failures == 1)
      #expect(statistics.fallbacks == 2)
      #expect(statistics.successRate == 0.8)
      #expect(statistics.fingerShare == 0.5)

      desk.platform.pass(1)
      #expect(try await desk.alice.statistics().successRate == nil)
    }
  }

  @Test func aFloodOfRefusalsCannotPushAMissOutOfTheJournal() async throws {
    try await Desk.run { desk in
      for _ in 0..<110 {
        #expect(await desk.reason(.token()) == .notEnabled)
      }
      _ = await desk.reason(.verify, with: ["wrong"], .oneAttempt)
      let names = try await desk.alice.log(limit: 1000).map(\.name)
      #expect(names.count == 102)
      #expect(names.suffix(2) == ["events_dropped", "biometric_login_failed"])
    }
  }
}

private func summary(of event: AuditEvent) -> String {
  let parts = [event.name, event.service, event.app, event.reason]
  return parts.compactMap(\.self).joined(separator: " ")
}
