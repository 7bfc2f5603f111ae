import FingerKeyProtocol

/// How the service treats the calls of one method before it passes them to the handler.
struct MethodRules {
  /// Whether a Flatpak may call the method, for its own app id.
  var isOpenToSandboxes: Bool = false
  /// Whether the unit that owns the passkey device may call the method, for any user.
  var isOpenToPasskeyDevice: Bool = false
  /// Whether the method takes rights away. A full queue of the user's other calls must not keep
  /// such a call out. A slow directory server or its caller's leaving must not drop it.
  var removesRights: Bool = false
  /// Whether the method asks for a touch, or says whether one could be asked for. The other methods
  /// never wait for logind, and take the screen to be unlocked. It has no default, so that a new
  /// method cannot skip the check by accident.
  let dependsOnScreenLock: Bool
}

extension MethodName {
  var rules: MethodRules {
    switch self {
    case .getStatus, .verify, .storeToken, .getToken, .createKey, .sign:
      MethodRules(isOpenToSandboxes: true, dependsOnScreenLock: true)
    case .replaceToken, .deleteToken, .deleteKey, .getApp, .updateApp, .listCredentials:
      MethodRules(isOpenToSandboxes: true, dependsOnScreenLock: false)
    case .enable, .trust, .signIn, .explainSignIn, .createSSHKey, .explainSSH, .signSSH:
      MethodRules(dependsOnScreenLock: true)
    case .listPasskeys, .findPasskeys, .authorizePasskey, .createPasskey, .signWithPasskeys, .renamePasskey,
      .deletePasskeys:
      MethodRules(isOpenToPasskeyDevice: true, dependsOnScreenLock: true)
    case .getPasskeyStatus:
      MethodRules(isOpenToPasskeyDevice: true, dependsOnScreenLock: false)
    case .lock, .revoke, .notePasswordChange:
      MethodRules(removesRights: true, dependsOnScreenLock: false)
    case .disable, .unlock, .noteSignIn, .cancel, .getLog, .getStatistics, .subscribe, .dismiss,
      .watchActivity, .reportActivity, .deleteSSHKey, .listSSHKeys, .enablePasskeys, .disablePasskeys, .givePassword:
      MethodRules(dependsOnScreenLock: false)
    }
  }
}
