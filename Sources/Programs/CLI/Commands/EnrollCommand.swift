import FingerKey
import FingerKeyCommandSyntax
import FingerKeyMessages
import FingerKeySystem
import Fprint

@EventLoop
struct EnrollCommand {
  let context: CommandContext

  func run() async throws {
    try await enroll()
    guard context.user != "root", let status = try? await context.client.status(readers: false),
      status.signIn != .on, status.enableBlocker == nil
    else { return }
    if try await context.offer("Turn fingerprint sign-in on now?") {
      try await SignInCommands(context: context).enable()
    } else {
      context.console.note("Next: Run `fingerkey enable` to sign in with it.")
    }
  }

  func enroll() async throws {
    let all = try await context.readPrints()
    let finger = try context.invocation.fingers.first ?? unnamedFinger(enrolled: all.flatMap(\.fingers))
    guard let target = all.first(where: { $0.fingers.contains(finger) }) ?? all.first else {
      throw FprintError(.noReader)
    }
    let reader = target.reader
    let replaces = target.fingers.contains(finger)
    context.explain(["Enrolling the \(finger.spokenName) of \(context.user.printable) on \(reader.name)."])
    if all.count > 1 { context.explain(["For another reader, use --reader; `fingerkey readers` lists them."]) }
    try await getConsent(replacing: replaces)
    do { try await scan(finger, on: reader, replacing: replaces) } catch {
      let canAsk = (error as? FprintError)?.frozen == nil
      guard replaces, canAsk else { throw error }
      // A new task, so that the loss is told after Ctrl-C too.
      let left = await Task { try? await Fprintd().fingers(on: reader, of: context.otherUser) }.value
      if left?.contains(finger) == false {
        context.console.note("The old print is gone; run `fingerkey enroll \(finger.shortName)` to have one again.")
      }
      throw error
    }
    try context.console.result(
      "Enrolled the \(finger.spokenName).", ["enrolled": finger.rawValue, "reader": reader.name, "replaced": replaces])
  }

  private func unnamedFinger(enrolled: [Finger]) throws(Refusal) -> Finger {
    if context.invocation.has(.replace) { return Finger.defaultOrder.first(where: enrolled.contains) ?? .rightIndex }
    guard let free = Finger.defaultOrder.first(where: { !enrolled.contains($0) }) else {
      throw Refusal(.invalid, "Every finger is enrolled; name the one to replace.")
    }
    return free
  }

  private func getConsent(replacing: Bool) async throws {
    let mustAsk = replacing && !context.invocation.has(.replace)
    if mustAsk {
      context.explain(["It is already enrolled. The old print is deleted before the first touch, even if you stop."])
    }
    let revokes = try await context.explainRevocations()
    guard mustAsk || revokes else { return }
    let question = mustAsk ? "Replace it?" : "Go on?"
    try await context.confirm(question, flag: revokes ? "--yes" : "--replace")
  }

  private func scan(_ finger: Finger, on reader: Reader, replacing: Bool) async throws {
    let display = EnrollDisplay(finger: finger, reader: reader)
    var isComplete = false
    defer { display.end(isComplete: isComplete) }
    try await PolkitAgent.standingBy {
      try await Fprintd().enroll(
        finger, on: reader, for: context.otherUser, replacing: replacing, patience: context.timeout ?? .seconds(60)
      ) { display.show($0) }
    }
    isComplete = true
  }
}
