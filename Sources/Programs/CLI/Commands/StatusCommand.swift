import FingerKey
import FingerKeyJSON
import FingerKeyMessages
import FingerKeyPAMConfiguration
import FingerKeyProtocol
import FingerKeySystem
import Fprint

/// `status`, which shows what is on, what is blocked, and the next step.
@EventLoop
struct StatusCommand {
  let context: CommandContext
  private let isSetUp: Bool = Installation.isSetUp

  func run() async throws {
    let status: Status
    do {
      status = try await context.client.status()
    } catch {
      guard error.reason == .serviceUnavailable else { throw error }
      try await reportWithoutService(error)
      throw QuietExit(code: error.reason.exitCode)
    }
    try await report(status)
  }

  private func report(_ status: Status) async throws {
    let credentials = try? await context.client.credentials()
    let sshKeys = try? await context.client.sshKeys()
    let passkeys = try? await context.client.passkeyStatus()
    let lasting = LastingCredential.all(among: credentials ?? [], and: sshKeys ?? [], passkeys: passkeys)
    let readerFault = await findReaderFault(status)
    let fingers = await fingerNames(in: status)
    if Task.isCancelled { throw Refusal.stopped }

    let next = NextStep.after(status, readerFault: readerFault, isSetUp: isSetUp, lasting: lasting)
    let readersAreKnown = status.frozen == nil && readerFault == nil
    var table = StatusTable(user: context.user)
    table.addReaders(readersAreKnown ? status.readers : nil)
    table.addFingers(fingers)
    table.addSignIn(status, next: next)
    table.addPAM(isSetUp: isSetUp)
    if let credentials {
      table.addCredentials(credentials, lasting: lasting, passkeys: passkeys, protection: status.protection)
    }
    if let settingsError = status.settingsError {
      table.add(StatusMessage.settingsLabel, settingsError)
    }
    let json = json(
      for: status,
      credentials: credentials,
      lasting: sshKeys == nil ? nil : lasting,
      passkeys: passkeys,
      next: next)
    try context.console.result(lines: table.lines(next: next.text), json)
  }

  /// If the service sees no reader, this asks fprintd whether an error is the cause.
  private func findReaderFault(_ status: Status) async -> FprintError? {
    guard status.support == .noReader else { return nil }
    if status.frozen != nil { return nil }
    do {
      _ = try await Fprintd().readers()
      return nil
    } catch {
      return error
    }
  }

  /// The names of the fingers, each with its change since sign-in was enabled. It is nil if they cannot be found out.
  private func fingerNames(in status: Status) async -> [String]? {
    if status.enrollment != nil {
      return status.fingers.map { label(for: $0, in: status) }
    }
    // The service cannot read the print store. fprintd may still answer.
    if status.frozen != nil { return nil }
    return try? await context.readPrints().shortNames
  }

  private func label(for entry: Status.EnrolledFinger, in status: Status) -> String {
    let name = entry.finger.shortName
    guard status.hasTrustedFingers else { return name }
    return switch entry.change {
    case .same: name
    case .added: StatusMessage.addedFinger(finger: name).text
    case .replaced: StatusMessage.replacedFinger(finger: name).text
    case .removed: StatusMessage.removedFinger(finger: name).text
    }
  }

  private func json(
    for status: Status,
    credentials: [Credential]?,
    lasting: [LastingCredential]?,
    passkeys: PasskeyStatus?,
    next: NextStep
  ) -> JSON {
    let fingers: [JSON] = status.fingers.map { entry in
      [
        "finger": entry.finger.rawValue,
        "enrolled": entry.enrolled,
        "change": entry.change.rawValue,
      ]
    }
    let valid = credentials?.filter { !$0.isRevoked }
    let tokenCount = valid?.count { $0.kind == .token }
    let keyCount = valid?.count { $0.kind == .key }
    return [
      "user": status.user,
      "sign_in": status.signIn.rawValue,
      "reason": status.obstacle?.reason.rawValue,
      "message": status.obstacle?.message,
      "support": status.support?.rawValue,
      "readers": status.readers,
      "fingers": fingers,
      "misses": status.misses,
      "tries_left": status.triesLeft,
      "needs_password": status.needsPassword,
      "tokens": tokenCount,
      "keys": keyCount,
      "ssh_keys": lasting?.of(.sshKey).count,
      "passkeys": passkeys?.count,
      "passkeys_enabled": passkeys?.isEnabled,
      "suspended": lasting?.filter { $0.suspension != nil }.total,
      "protection": status.protection.rawValue,
      "set_up": isSetUp,
      "settings_error": status.settingsError,
      "next": next.text,
    ]
  }

  /// Reports the readers and the fingers, which fprintd still knows.
  private func reportWithoutService(_ refusal: Refusal) async throws {
    var advice = [StatusMessage.checkService]
    var readers: [String]?
    var prints: [ReaderPrints]?
    do {
      readers = try await Fprintd().readers().map(\.name)
      prints = try await context.readPrints()
    } catch let error as FprintError where readers == nil || error.frozen != nil {
      advice.insert(error.detail, at: 0)
    } catch {
      // The table says that there is no reader, or that the fingers are unknown.
    }
    if Task.isCancelled { throw Refusal.stopped }

    var table = StatusTable(user: context.user)
    table.addReaders(readers)
    table.addFingers(prints?.shortNames)
    table.add(StatusMessage.signInLabel, StatusMessage.signInUnavailable)
    table.addPAM(isSetUp: isSetUp)
    let json: JSON = [
      "user": context.user,
      "reason": refusal.reason.rawValue,
      "message": refusal.message,
      "readers": readers,
      "fingers": prints.map(fingerObjects),
      "set_up": isSetUp,
      "next": advice.text,
    ]
    try context.console.result(lines: table.lines(next: advice.text), json)
  }

  private func fingerObjects(in prints: [ReaderPrints]) -> [JSON] {
    let fingers = Set(prints.flatMap(\.fingers)).sorted()
    return fingers.map { ["finger": $0.rawValue] }
  }
}
