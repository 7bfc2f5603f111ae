import FingerKey
import FingerKeyPlatform
import FingerKeySSHSamples
import FingerKeySystem
import FingerKeyTestSupport
import Testing

/// The real OpenSSH checks the signatures in the system tests.
@Suite(.needsRoot, .timeLimit(.minutes(5))) @EventLoop
struct SSHTests {
  private func creating(_ name: String) -> Touch<SSHKey> {
    Touch { try await $0.createSSHKey(named: name, prompt: $1) }
  }

  private func signing(_ request: SSHSigningRequest, password: Secret? = nil) -> Touch<[UInt8]> {
    Touch { try await $0.sign(request, password: password, prompt: $1) }
  }

  /// `TestPlatform` takes the processes 100 to 199 for one job.
  private func commit(by pid: Int32 = 100, key: String = "work", namespace: String = "git") -> SSHSigningRequest {
    SSHSigningRequest(keyName: key, data: SSHSamples.signature(namespace: namespace), clientPID: pid)
  }

  /// Runs `body` with the key "work", and an approval for the commits of the first job.
  private func withApproval(_ body: @EventLoop (Desk, SSHKey) async throws -> Void) async throws {
    try await Desk.run { desk in
      let key = try await desk.touch(creating("work"))
      try await desk.touch(signing(commit()))
      try #require(await signsWithoutTouch(commit(by: 101), desk))
      try await body(desk, key)
    }
  }

  private func signsWithoutTouch(_ request: SSHSigningRequest, _ desk: Desk) async -> Bool {
    let isApproved = try? await desk.alice.explain(request).isApproved
    let hasSigned = await desk.reason(signing(request), with: []) == nil
    #expect(isApproved == hasSigned)
    return hasSigned
  }

  private func pass(_ seconds: Int, _ desk: Desk) {
    desk.platform.pass(seconds)
    desk.platform.skippedTimeAwake += .seconds(seconds)
  }

  // MARK: Keys

  @Test func aKeyIsNeverReplacedAndOnlyItsOwnCallsSeeIt() async throws {
    try await Desk.run { desk in
      let key = try await desk.touch(creating("work"))
      #expect(await desk.reason(creating("work")) == .notAllowed)
      #expect(await desk.reason(creating("../work")) == .invalid)
      #expect(try await desk.alice.sshKeys() == [key])
      #expect(try await desk.alice.credentials() == [])
      #expect(try await desk.alice.log().allSatisfy { $0.kind == nil && $0.sshKey == "work" })

      let jws = Touch { try await $0.sign("nonce", for: "work", prompt: $1) }
      #expect(await desk.reason(jws) == .notEnabled)
      #expect(try await !desk.alice.deleteKey(for: "work"))
      #expect(try await desk.alice.deleteSSHKey(named: "work"))
      #expect(await desk.reason(signing(commit())) == .notEnabled)
    }
  }

  @Test func dataThatIsNotUnderstoodIsNeverSigned() async throws {
    try await withApproval { desk, _ in
      let samples: [([UInt8], Reason)] = [
        (Array("eyJhbGciOiJFUzI1NiJ9.e30".utf8), .invalid),
        (SSHSamples.login(key: [1]), .invalid),
        ([UInt8](repeating: 0, count: 32 * 1024 + 1), .tooLarge),
      ]
      for (data, reason) in samples {
        #expect(await desk.reason(signing(SSHSigningRequest(keyName: "work", data: data, clientPID: 100))) == reason)
      }
    }
  }

  @Test func theClientMustBeAtTheMachineToo() async throws {
    try await withApproval { desk, _ in
      desk.platform.remoteClients = [102]
      #expect(await desk.reason(signing(commit(by: 102))) == .notLocal)
      #expect(await desk.reason(signing(commit(by: 102), password: password)) == .notLocal)
    }
  }

  // MARK: The prompt

  @Test func onlyOurOwnCommandIsBelievedAboutItsClient() async throws {
    try await withApproval { desk, _ in
      let fromOtherCaller = try await desk.alice.explain(commit())
      #expect(fromOtherCaller.request?.english.hasPrefix("tester wants") == true)
      desk.platform.callerIsOwnCommand = true
      let expected = "ssh wants to sign a git commit or tag, with the SSH key work."
      #expect(try await desk.alice.explain(commit()).request?.english == expected)
    }
  }

  @Test(
    arguments: [
      (false, nil, true),
      (false, [1], true),
      (false, [2], false),
      (true, nil, false),
      (true, [1], true),
    ] as [(Bool, [UInt8]?, Bool)])
  func aHostIsNamedOnlyIfTheSignatureIsForIt(isForwarded: Bool, boundKey: [UInt8]?, isNamed: Bool) async throws {
    try await Desk.run { desk in
      let key = try await desk.touch(creating("work"))
      let data = SSHSamples.login(user: "a\" on \"b\u{1B}", key: key.blob, hostKey: boundKey)
      var request = SSHSigningRequest(keyName: "work", data: data, clientPID: 100)
      request.isForwarded = isForwarded
      request.hostKey = [1]
      request.hostName = "example.org"

      let text = try #require(try await desk.alice.explain(request).request?.english)
      #expect(text.contains("example.org") == isNamed)
      #expect(text.contains("forwarded") == isForwarded)
      #expect(text.contains("as \"a\\\" on \\\"b\u{FFFD}\" on"))
    }
  }

  // MARK: Approvals

  @Test func anApprovalCoversOneJobKeyAndPurpose() async throws {
    try await withApproval { desk, key in
      try await desk.touch(creating("other"))
      let login = SSHSigningRequest(keyName: "work", data: SSHSamples.login(key: key.blob), clientPID: 100)
      for request in [commit(by: 200), commit(key: "other"), commit(namespace: "file"), login] {
        #expect(await !signsWithoutTouch(request, desk))
      }
      #expect(await signsWithoutTouch(commit(), desk))
    }
  }

  @Test func aForwardedRequestNeitherUsesNorGetsOne() async throws {
    try await withApproval { desk, _ in
      var forwarded = commit()
      forwarded.isForwarded = true
      #expect(await !signsWithoutTouch(forwarded, desk))

      forwarded = commit(by: 200)
      forwarded.isForwarded = true
      try await desk.touch(signing(forwarded))
      #expect(await !signsWithoutTouch(commit(by: 200), desk))
    }
  }

  @Test func itEndsAfterFifteenSecondsWithoutARequest() async throws {
    try await withApproval { desk, _ in
      pass(14, desk)
      #expect(await signsWithoutTouch(commit(), desk))
      pass(15, desk)
      #expect(await !signsWithoutTouch(commit(), desk))
    }
  }

  @Test func itEndsAfterTenMinutesOfUse() async throws {
    try await withApproval { desk, _ in
      for _ in 1...46 {
        pass(13, desk)
        #expect(await signsWithoutTouch(commit(), desk))
      }
      pass(2, desk)
      #expect(await !signsWithoutTouch(commit(), desk))
    }
  }

  enum Event: CaseIterable {
    case sleep
    case lockAndUnlock
    case anotherConsoleAndBack
    case locker
    case lockedScreen
    case forcedReset
    case newFinger
    case newKey
    case setting
  }

  @Test(arguments: Event.allCases)
  func itEndsEarly(event: Event) async throws {
    try await withApproval { desk, _ in
      switch event {
      case .sleep:
        desk.platform.pass(10)
      case .lockAndUnlock:
        try await desk.alice.lock()
        try await desk.alice.unlock(password: password)
      case .anotherConsoleAndBack:
        for session in ["2", "1"] {
          desk.platform.sessionInFront = session
          desk.platform.seatsChanged()
        }
      case .locker:
        _ = await desk.reason(.signIn("swaylock"))
      case .lockedScreen:
        desk.platform.screenLock = .locked
      case .forcedReset:
        desk.platform.accounts["alice"]?.shadow?.lastChange = 0
      case .newFinger:
        try await desk.bench.enroll(.leftThumb, touch: "thumb")
      case .newKey:
        try await desk.alice.deleteSSHKey(named: "work")
        try await desk.touch(creating("work"))
      case .setting:
        desk.platform.settingsText = "ssh-approval = each"
      }
      #expect(await !signsWithoutTouch(commit(), desk))
    }
  }

  @Test func anotherSessionOfSomeoneElseDoesNotEndIt() async throws {
    try await withApproval { desk, _ in
      desk.platform.seatsChanged()
      #expect(await signsWithoutTouch(commit(), desk))
    }
  }

  @Test func usingItClearsNoMiss() async throws {
    try await withApproval { desk, _ in
      _ = await desk.reason(.verify, with: ["stranger"], .oneAttempt)
      #expect(await signsWithoutTouch(commit(), desk))
      let misses = try await desk.misses
      #expect(misses == 1)
    }
  }

  @Test func thePasswordApprovesAJobButDoesNotResumeTheFinger() async throws {
    try await withApproval { desk, _ in
      try await desk.enrollLeftThumb()
      #expect(await desk.reason(signing(commit(), password: password), with: []) == nil)
      #expect(await signsWithoutTouch(commit(), desk))
      #expect(await desk.reason(signing(commit(by: 200))) == .enrollmentChanged)

      desk.platform.accounts["alice"]?.shadow?.lastChange = 0
      #expect(await !signsWithoutTouch(commit(), desk))
    }
  }
}
