import FingerKey
import FingerKeyDBus
import FingerKeyMessages
import FingerKeyProtocol
import FingerKeySystem
import Glibc

/// What passkeys need beside the service.
struct PasskeySetup {
  /// The folders with the files that let the bus start a unit.
  private static let busServiceFolders: [String] = [
    "/usr/share/dbus-1/system-services",
    "/usr/local/share/dbus-1/system-services",
  ]
  /// The kernel keeps 15 bytes of a program's name.
  private static let promptProcessName: String = "fingerkey-promp\n"

  var isInstalled: Bool
  var hasUHID: Bool
  var isUnitRunning: Bool
  var isPromptRunning: Bool

  /// It is nil unless the user has turned passkeys on. It does not start the unit.
  @EventLoop
  static func examine(for user: String, asking client: Client) async -> PasskeySetup? {
    guard let status = try? await client.passkeyStatus(), status.isEnabled else { return nil }
    return PasskeySetup(
      isInstalled: busServiceFolders.contains { File.exists(at: "\($0)/\(PasskeyUnit.target.name).service") },
      hasUHID: File.exists(at: "/dev/uhid"),
      isUnitRunning: await unitIsOnBus(),
      isPromptRunning: await promptRuns(for: user))
  }

  func findings(for user: String) -> [Finding] {
    if isPromptRunning { return [deviceFinding] }
    // This is no fault while the user is not at a desktop, or runs another program as the prompt.
    let message = PasskeyCommandMessage.promptIsMissing(user: user)
    return [deviceFinding, .warning("passkeys-no-prompt", message, fix: PasskeyCommandMessage.startPrompt)]
  }

  private var deviceFinding: Finding {
    typealias Texts = PasskeyCommandMessage
    if isUnitRunning { return .ok("passkeys", Texts.deviceRuns) }
    if !isInstalled { return .problem("passkeys-not-installed", Texts.packageIsMissing, fix: Texts.installPackage) }
    if !hasUHID { return .problem("passkeys-no-uhid", Texts.uhidIsMissing, fix: Texts.loadUHID) }
    return .problem("passkeys-down", Texts.unitIsDown, fix: Texts.restartUnit)
  }

  @EventLoop
  private static func unitIsOnBus() async -> Bool {
    guard let bus = try? Bus(address: nil) else { return false }
    defer { bus.close() }
    let reply = try? await bus.call("GetNameOwner", on: .messageBus, [.string(PasskeyUnit.target.name)])
    return reply != nil
  }

  @EventLoop
  private static func promptRuns(for user: String) async -> Bool {
    let entries = (try? File("/proc").entries()) ?? []
    for pid in entries where Int32(pid) != nil {
      let name = try? File("/proc/\(pid)/comm").readBlock().revealText()
      guard name == promptProcessName, let uid = try? File("/proc/\(pid)").status().st_uid else { continue }
      let owner = try? await UserName.of(uid: uid)
      if owner == user { return true }
    }
    return false
  }
}
