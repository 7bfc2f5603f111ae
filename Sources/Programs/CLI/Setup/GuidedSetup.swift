import FingerKey
import FingerKeyCommandSyntax
import FingerKeyGuidedSetup
import FingerKeyMessages
import FingerKeyPAMConfiguration
import FingerKeySystem
import Fprint

/// `fingerkey setup` without root, at a terminal: every step from the reader to a test.
///
/// It keeps no state, and asks the system what is done. It costs two passwords at most: one for PAM and the
/// enrollment together, and one for the service.
@EventLoop
struct GuidedSetup {
  private enum TestOutcome {
    case passed
    /// The user is an administrator, but sudo has refused them or has not asked.
    case onlySuPassed
  }

  /// How long another program may wait for the user.
  private static let patience: Duration = .seconds(24 * 3600)

  let context: CommandContext

  func run() async throws {
    let readers = try await requireReaders()
    let status = try await context.client.status()
    if let blocker = status.enableBlocker { throw blocker }
    if let frozen = status.frozen { throw frozen }

    context.explain(GuidedSetupMessage.introduction(user: context.user))
    context.explain(GuidedSetupMessage.readerFound(reader: Layout.list(readers.map(\.name))))
    do {
      try await takeSteps(needsFinger: status.support == .notEnrolled)
    } catch let exit as QuietExit {
      context.console.note(GuidedSetupMessage.runAgain)
      throw exit
    }
  }

  private func requireReaders() async throws -> [Reader] {
    do {
      return try await MissingReader.requireReaders()
    } catch {
      if Task.isCancelled { throw Refusal.stopped }
      context.console.report(CommandFailure(error.sentences.text))
      throw QuietExit(code: Reason.noReader.exitCode)
    }
  }

  private func takeSteps(needsFinger: Bool) async throws {
    if Installation.isSetupComplete {
      context.explain(SetupMessage.alreadySetUp)
    } else {
      try await changePAM(alsoEnrolling: needsFinger)
    }
    if needsFinger {
      try await enrollUnlessDone()
    } else {
      context.explain(GuidedSetupMessage.alreadyEnrolled)
    }
    try await turnSignInOn()

    guard Installation.isSetUp else { throw Refusal(.notAllowed, GuidedSetupMessage.askAdministrator) }
    let outcome = try await test()
    try context.console.result(lines: ["", verdict(after: outcome).text, GuidedSetupMessage.firstLogin.text], [:])
  }

  private func verdict(after outcome: TestOutcome) -> [Message] {
    switch (outcome, Installation.needsAttention) {
    case (.passed, false): [GuidedSetupMessage.done]
    case (.passed, true): [GuidedSetupMessage.testPassed, GuidedSetupMessage.pamNeedsAttention]
    case (.onlySuPassed, false): [GuidedSetupMessage.onlySuPassed]
    case (.onlySuPassed, true): [GuidedSetupMessage.onlySuPassed, GuidedSetupMessage.pamNeedsAttention]
    }
  }

  // MARK: The steps with root

  private func changePAM(alsoEnrolling: Bool) async throws {
    var flags: Set<RootRequest.Flag> = alsoEnrolling ? [.enroll] : []
    if context.invocation.has(.yes) {
      flags.insert(.yes)
    }
    let request = RootRequest(flags: flags)

    if Elevation.canUseSudo {
      beginStep(GuidedSetupMessage.sudoWillAsk)
      if try await runAsRoot(request, through: .sudo) { return }
    }
    if let elevation = Elevation.throughPolkit, try await hasAdministratorPassword() {
      let hasRun = try await PolkitAgent.withAgent {
        try await runAsRoot(request, through: elevation)
      }
      if hasRun { return }
    }
    beginStep(GuidedSetupMessage.goesOnWithoutRoot)
  }

  /// polkit's prompt in a terminal has no way to decline but Ctrl-C, which would stop the other steps too.
  private func hasAdministratorPassword() async throws -> Bool {
    beginStep(GuidedSetupMessage.needsAdministrator)
    if context.invocation.has(.yes) { return true }
    return try await context.offer(GuidedSetupMessage.offerPolkit)
  }

  /// Returns false if root was refused. It throws if the steps began, and then failed or were stopped.
  private func runAsRoot(_ request: RootRequest, through elevation: Elevation) async throws -> Bool {
    let commandLine = try [elevation.path] + request.commandLine()
    var exitCode: Int32?
    // The process asks before it revokes anything.
    try await context.changeFingers(revokingCredentials: request.flags.contains(.enroll)) {
      exitCode = try await runOnTerminal(commandLine)
    }
    if exitCode == RootRequest.failureExitCode { throw QuietExit(code: 1) }
    return exitCode == 0
  }

  // MARK: The steps without root

  private func enrollUnlessDone() async throws {
    let status = try await context.client.status()
    guard status.support == .notEnrolled else { return }
    context.explain([""])
    try await EnrollCommand(context: context).enroll()
  }

  private func turnSignInOn() async throws {
    let status = try await context.client.status(readers: false)
    if status.signIn != .on {
      beginStep(GuidedSetupMessage.willTurnOn)
      try await SignInCommands(context: context).turnOn()
    } else if status.needsPassword {
      beginStep(GuidedSetupMessage.willUnlock)
      try await SignInCommands(context: context).unlock()
    } else {
      context.explain(GuidedSetupMessage.alreadyOn)
    }
  }

  private func test() async throws -> TestOutcome {
    let canUseSudo = Elevation.canUseSudo
    if canUseSudo {
      let wayIn = try await test("sudo", with: [Elevation.sudo.path, "-k", TouchTest.harmlessProgram])
      if wayIn == .touch { return .passed }
      if wayIn == .password { throw CommandFailure(GuidedSetupMessage.testFailed) }
    }
    // Everyone can use su to become themselves.
    let wayIn = try await test("su", with: ["/bin/su", "-c", TouchTest.harmlessProgram, context.user])
    guard wayIn == .touch else { throw CommandFailure(GuidedSetupMessage.testFailed) }
    return canUseSudo ? .onlySuPassed : .passed
  }

  private func test(_ service: String, with commandLine: [String]) async throws -> TouchTest.WayIn {
    let touchTest = await TouchTest.begin(service: service)
    beginStep(GuidedSetupMessage.willTest(command: commandLine.joined(separator: " ")))
    guard try await runOnTerminal(commandLine) == 0 else { return .unknown }
    let wayIn = await touchTest.wayIn()
    if Task.isCancelled { throw Refusal.stopped }
    return wayIn
  }

  // MARK: Other programs

  /// Returns the program's exit code, or nil if it cannot be started. It throws if the user stops it.
  private func runOnTerminal(_ commandLine: [String]) async throws -> Int32? {
    let usualModes = Terminal.controlling?.modes
    let arguments = Array(commandLine.dropFirst())
    guard let child = try? WatchedChild(commandLine[0], arguments: arguments, descriptors: [:]) else { return nil }
    let termination = await child.wait(until: timeSinceBoot() + Self.patience)
    await child.stop()
    if let usualModes {
      Terminal.controlling?.recover(to: usualModes)
    }

    let stopped = QuietExit(code: Reason.cancelled.exitCode)
    if Task.isCancelled || Interruption.isPending { throw stopped }
    // sudo and run0 give the program a terminal of its own, so Ctrl-C may have reached only that.
    guard case .exited(let code) = termination, code != stopped.code else { throw stopped }
    return code
  }

  private func beginStep(_ message: Message) {
    context.explain(["", message.text])
  }
}
