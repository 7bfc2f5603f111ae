import FingerKey
import FingerKeyCommandSyntax
import FingerKeyMessages
import FingerKeySystem
import Fprint

/// `enroll`, which adds a finger or replaces its print.
@EventLoop
struct EnrollCommand {
  private static let defaultTimeout: Duration = .seconds(60)

  let context: CommandContext

  func run() async throws {
    try await enroll()
    if await canEnableSignIn() {
      if try await context.offer(FingerCommandMessage.offerToEnable) {
        try await SignInCommands(context: context).enable()
        return
      }
      context.console.suggest(.advice(FingerCommandMessage.enableNext))
    }
    let lasting = (try? await context.client.lastingCredentials()) ?? []
    if lasting.contains(where: \.needsReview) {
      context.console.note(LastingCommandMessage.runTrust)
    }
  }

  /// Enrolls one finger, and offers no further step.
  func enroll() async throws {
    let allPrints = try await context.readPrints()
    let finger = try chooseFinger(enrolled: allPrints.flatMap(\.fingers))
    let withFinger = allPrints.first { $0.fingers.contains(finger) }
    guard let target = withFinger ?? allPrints.first else {
      throw FprintError(.noReader)
    }
    let reader = target.reader
    let isReplacing = withFinger != nil

    let announcement = FingerCommandMessage.enrolling(
      finger: finger.spokenName,
      user: context.user,
      reader: reader.name)
    context.explain(announcement)
    if allPrints.count > 1 {
      context.explain(FingerCommandMessage.howToChooseReader)
    }
    let revokesCredentials = try await askForConsent(isReplacing: isReplacing)

    do {
      try await context.changeFingers(revokingCredentials: revokesCredentials) {
        try await scan(finger, on: reader, isReplacing: isReplacing)
      }
    } catch {
      if isReplacing {
        await reportIfOldPrintIsGone(of: finger, on: reader, after: error)
      }
      throw error
    }
    try context.console.result(
      FingerCommandMessage.enrolled(finger: finger.spokenName),
      ["enrolled": finger.rawValue, "reader": reader.name, "replaced": isReplacing])
  }

  /// Whether sign-in is not on yet, and nothing is known that would refuse to turn it on.
  private func canEnableSignIn() async -> Bool {
    if context.user == UserName.root { return false }
    guard let status = try? await context.client.status(readers: false) else { return false }
    if status.signIn == .on { return false }
    return status.enableBlocker == nil
  }

  /// Without a name on the command line, it takes the first free finger, or with `--replace` the first enrolled one.
  private func chooseFinger(enrolled: [Finger]) throws(Refusal) -> Finger {
    if let named = context.invocation.fingers.first { return named }
    if context.invocation.has(.replace) {
      return Finger.defaultOrder.first(where: enrolled.contains) ?? .rightIndex
    }
    for finger in Finger.defaultOrder where !enrolled.contains(finger) {
      return finger
    }
    throw Refusal(.invalid, FingerCommandMessage.everyFingerEnrolled)
  }

  /// Asks before an old print is deleted, and before credentials are revoked. Returns whether any will be revoked.
  private func askForConsent(isReplacing: Bool) async throws -> Bool {
    let mustConfirmReplacing = isReplacing && !context.invocation.has(.replace)
    if mustConfirmReplacing {
      context.explain(FingerCommandMessage.oldPrintWillBeDeleted)
    }
    let revokesCredentials = try await context.explainRevocations()
    // `--replace` agrees only to the loss of the old print. A revocation needs `--yes`.
    let option: CommandOption = revokesCredentials ? .yes : .replace
    if mustConfirmReplacing {
      try await context.confirm(FingerCommandMessage.confirmReplacing, orSuggest: option)
    } else if revokesCredentials {
      try await context.confirm(FingerCommandMessage.confirmEnrolling, orSuggest: option)
    }
    return revokesCredentials
  }

  private func scan(_ finger: Finger, on reader: Reader, isReplacing: Bool) async throws {
    let display = EnrollDisplay(finger: finger, reader: reader)
    var isComplete = false
    defer { display.end(isComplete: isComplete) }
    try await PolkitAgent.withAgent {
      try await Fprintd().enroll(
        finger,
        on: reader,
        for: context.otherUser,
        replacing: isReplacing,
        patience: context.timeout ?? Self.defaultTimeout
      ) { progress in
        display.show(progress)
      }
    }
    isComplete = true
  }

  private func reportIfOldPrintIsGone(
    of finger: Finger,
    on reader: Reader,
    after error: any Error
  ) async {
    // If fprintd or polkitd is frozen, another question would only wait again.
    if let error = error as? FprintError, error.frozen != nil { return }
    // This runs in a new task, so that the loss is also reported after Ctrl-C.
    let listing = Task {
      try? await Fprintd().fingers(on: reader, of: context.otherUser)
    }
    guard let remaining = await listing.value else { return }
    if remaining.contains(finger) { return }
    context.console.note(FingerCommandMessage.oldPrintIsGone(finger: finger.shortName))
  }
}
