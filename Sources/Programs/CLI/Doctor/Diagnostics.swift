import FingerKey
import FingerKeyGuidedSetup
import FingerKeyMessages
import FingerKeyPAMConfiguration
import FingerKeySettings
import FingerKeySystem
import Fprint
import Glibc

/// Everything on which the doctor's findings are based. Gathering it needs no root and changes nothing.
struct Diagnostics {
  var user: String
  var usbDevices: [USBDevice]
  var isFprintdInstalled: Bool
  var isOpenFprintd: Bool
  var readers: Result<[ExaminedReader], FprintError>
  var status: Result<Status, Refusal>
  var hasModule: Bool
  var stacks: PAMConfiguration
  /// For each PAM file that could not be read, a sentence that says why.
  var unreadableStacks: [String]
  /// Files that a screen locker needs, and cannot read because it is not root.
  var privateFiles: [String] = []
  var lockerFindings: [Finding] = []
  var passkeyFindings: [Finding] = []

  /// The findings, in the order in which the user should fix them.
  var findings: [Finding] {
    let found = readerFindings + serviceFindings + fileFindings + pamFindings + lockerFindings + passkeyFindings
    if stacks.hasOurLines || user == UserName.root { return found }
    return found.map(Self.pointingToGuidedSetup)
  }

  /// Before PAM is set up, one command takes the place of the three separate ones.
  private static func pointingToGuidedSetup(_ finding: Finding) -> Finding {
    guard ["not-enrolled", "not-enabled", "pam-not-set-up"].contains(finding.code) else { return finding }
    let fix = GuidedSetupMessage.runSetupAsFix.text
    return Finding(level: finding.level, code: finding.code, message: finding.message, fix: fix)
  }

  /// Examines this machine for `user`. `otherUser` is the same name, or nil if that user is the caller.
  @EventLoop
  static func gather(user: String, otherUser: String?) async -> Diagnostics {
    var unreadableFiles: [UnreadableFile] = []
    let stacks = Installation.configuration(unreadable: &unreadableFiles)

    // The service is asked at the same time as fprintd, so that a frozen fprintd or polkitd is waited for only once.
    async let status = askService(about: otherUser)
    var isOpenFprintd = false
    let readers: Result<[ExaminedReader], FprintError>
    do {
      let examined = try await FprintdSession.run(address: nil, interactive: false) { session in
        isOpenFprintd = session.isOpenFprintd
        return await examineReaders(in: session, for: otherUser)
      }
      readers = .success(examined)
    } catch {
      readers = .failure(error)
    }

    let lockerFiles = [SettingsLine.path, Installation.modulePath].compactMap(\.self)
    return Diagnostics(
      user: user,
      usbDevices: USBDevice.all(),
      isFprintdInstalled: MissingReader.isFprintdInstalled,
      isOpenFprintd: isOpenFprintd,
      readers: readers,
      status: await status,
      hasModule: Installation.hasModule,
      stacks: stacks,
      unreadableStacks: unreadableFiles.map(\.error).compactMap(explanation),
      privateFiles: lockerFiles.filter(isPrivate),
      lockerFindings: Finding.aboutHyprlock(in: await configFolders(of: otherUser)),
      passkeyFindings: await examinePasskeys(of: user, asking: Client(user: otherUser), after: status))
  }

  @EventLoop
  private static func examinePasskeys(
    of user: String,
    asking client: Client,
    after status: Result<Status, Refusal>
  ) async -> [Finding] {
    // A service that has not answered is not waited for again.
    guard case .success = status else { return [] }
    return await PasskeySetup.examine(for: user, asking: client)?.findings(for: user) ?? []
  }

  /// Another user's environment is not known, so only the home folder is used for them.
  @EventLoop
  private static func configFolders(of otherUser: String?) async -> ConfigFolders {
    guard let otherUser else { return .own }
    let home = try? await UserName.home(of: otherUser)
    return ConfigFolders { name in name == "HOME" ? home : nil }
  }

  @EventLoop
  private static func askService(about user: String?) async -> Result<Status, Refusal> {
    do {
      return .success(try await Client(user: user).statusWithTPMCheck())
    } catch {
      return .failure(error)
    }
  }

  @EventLoop
  private static func examineReaders(in session: FprintdSession, for user: String?) async -> [ExaminedReader] {
    var examined: [ExaminedReader] = []
    for reader in session.readers {
      examined.append(await ExaminedReader.examine(reader, for: user, in: session))
    }
    return examined
  }

  private static func explanation(of error: SetupError) -> String? {
    guard case .failed(let cause) = error else { return nil }
    return cause.text
  }

  /// Whether the file exists and other users may not read it.
  private static func isPrivate(_ path: String) -> Bool {
    var status = stat()
    guard stat(path, &status) == 0 else { return false }
    return status.st_mode & S_IROTH == 0
  }
}
