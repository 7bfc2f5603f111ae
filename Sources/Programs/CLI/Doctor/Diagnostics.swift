import FingerKey
import FingerKeyMessages
import FingerKeyPAMConfiguration
import FingerKeySettings
import FingerKeySystem
import Fprint
import Glibc

/// All that the doctor judges by. Gathering it needs no root and changes nothing.
struct Diagnostics {
  struct ReaderState {
    let name: String
    var fingers: [Finger] = []
    var otherNames: [String] = []
    /// What stopped us from listing the user's fingers, or from opening the reader.
    var fault: FprintError?
  }

  var user: String
  var usbDevices: [USBDevice]
  var isFprintdInstalled: Bool
  var isOpenFprintd: Bool
  var readers: Result<[ReaderState], FprintError>
  var status: Result<Status, Refusal>
  var hasModule: Bool
  var stacks: PAMConfiguration
  var unreadableStacks: [String]
  /// Files that a screen locker needs, and cannot read because it is not root.
  var privateFiles: [String] = []

  /// `otherUser` is nil for the caller.
  @EventLoop
  static func gather(user: String, otherUser: String?) async -> Diagnostics {
    var unreadable: [SetupError] = []
    let stacks = PAMConfiguration(
      files: Installation.stackFiles(unreadable: &unreadable), settings: Installation.settings)
    // The service is asked meanwhile, so that a frozen fprintd or polkitd is waited for only once.
    async let status = askService(about: otherUser)
    var isOpenFprintd = false
    let readers: Result<[ReaderState], FprintError>
    do {
      let states = try await Session.run(address: nil, interactive: false) { session in
        isOpenFprintd = session.isOpenFprintd
        var states: [ReaderState] = []
        for reader in session.readers { states.append(await examine(reader, for: otherUser, in: session)) }
        return states
      }
      readers = .success(states)
    } catch { readers = .failure(error) }
    let isInstalled = ["/usr/share", "/usr/local/share"].contains {
      access($0 + "/dbus-1/system-services/net.reactivated.Fprint.service", F_OK) == 0
    }
    return Diagnostics(
      user: user, usbDevices: USBDevice.all(), isFprintdInstalled: isInstalled, isOpenFprintd: isOpenFprintd,
      readers: readers, status: await status, hasModule: Installation.hasModule, stacks: stacks,
      unreadableStacks: unreadable.compactMap { if case .failed(let cause) = $0 { cause.text } else { nil } },
      privateFiles: [SettingsLine.path, Installation.modulePath].compactMap(\.self).filter(isPrivate))
  }

  private static func isPrivate(_ path: String) -> Bool {
    var status = stat()
    return stat(path, &status) == 0 && status.st_mode & S_IROTH == 0
  }

  @EventLoop
  private static func askService(about user: String?) async -> Result<Status, Refusal> {
    do { return .success(try await Client(user: user).statusWithTPMCheck()) } catch { return .failure(error) }
  }

  /// Only a claim shows a reader to be busy or wedged. It starts no scan, and is given back at once.
  @EventLoop
  private static func examine(_ reader: Reader, for user: String?, in session: Session) async -> ReaderState {
    var state = ReaderState(name: reader.name)
    do throws(FprintError) {
      let prints = try await session.prints(of: user, on: reader)
      state.fingers = prints.fingers
      state.otherNames = prints.otherNames
      try await session.withClaim(ofFirstFree: [reader], for: user) { _ in }
    } catch { state.fault = error }
    return state
  }
}
