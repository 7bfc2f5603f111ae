import FingerKeyCore
import FingerKeyDBus
import FingerKeyMessages
import FingerKeyPolicy
import FingerKeyProtocol
import FingerKeySystem

/// `GetPasskeyStatus`, `EnablePasskeys` and `DisablePasskeys`. The choice opens no passkey, so it needs no touch.
@EventLoop
struct PasskeySettingHandlers {
  /// It covers the start of the unit.
  private static let refreshTimeout: Duration = .seconds(10)

  let bus: Bus
  let store: UserStateStore
  let subscribers: DesktopSubscribers

  func getStatus(_ call: IdentifiedCall) throws(Refusal) {
    let state = try store.refresh(for: call)
    var status = PasskeyStatus()
    status.isEnabled = state.userState.passkeysAreEnabled
    status.count = try store.passkeyCount(of: call.owner)
    if status.count > 0 {
      status.suspension = state.userState.suspension(of: .passkeys, given: state.policyInput)
    }
    call.answer([.dictionary(status.fields)])
  }

  func enable(_ call: IdentifiedCall) async throws(Refusal) {
    let state = try store.refresh(for: call)
    guard state.policyInput.origin.isAtMachine || call.isFromRoot else { throw Refusal(.notLocal) }
    try setEnabled(true, for: call)
    do {
      try await refreshDevice()
    } catch {
      try setEnabled(state.userState.passkeysAreEnabled, for: call)
      let isInstalled = error.standardError != .serviceUnknown
      throw Refusal(.serviceUnavailable, isInstalled ? PasskeyMessage.deviceFailed : PasskeyMessage.notInstalled)
    }
    call.answer()
  }

  func disable(_ call: IdentifiedCall) async throws(Refusal) {
    if try store.refresh(for: call).userState.passkeysAreEnabled {
      try setEnabled(false, for: call)
      // A unit that does not answer may keep its device, but every request from that is refused now.
      try? await refreshDevice()
    }
    call.answer()
  }

  private func setEnabled(_ isEnabled: Bool, for call: IdentifiedCall) throws(Refusal) {
    try store.update(for: call) { state in
      state.userState.passkeysAreEnabled = isEnabled
    }
    subscribers.announceChange(for: call.owner)
  }

  private func refreshDevice() async throws(BusError) {
    try await bus.call(PasskeyUnit.refresh.name, on: PasskeyUnit.target, timeout: Self.refreshTimeout)
  }
}
