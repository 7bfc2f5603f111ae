import FingerKeyDBus

/// What one method takes and gives. `dbus-policy/org.fingerkey.Service1.xml` documents each method.
package struct MethodDefinition: Sendable {
  /// The name and the D-Bus signature of each argument, in order.
  package typealias ArgumentList = KeyValuePairs<String, String>

  package var inputs: ArgumentList = MethodInputs.onlyOptions
  package var results: ArgumentList = [:]
  /// The keys that the last argument may have.
  package var options: [MethodOption]
}

extension MethodName {
  /// The table of methods.
  package var definition: MethodDefinition {
    switch self {
    case .getStatus:
      MethodDefinition(
        results: ["status": "a{sv}"],
        options: [.user, .readers, .checkTPM])
    case .enable, .trust:
      MethodDefinition(
        inputs: MethodInputs.password,
        options: MethodOption.forTouch + [.enrollment])
    case .disable:
      MethodDefinition(
        inputs: MethodInputs.password,
        options: [.user])
    case .lock, .notePasswordChange:
      MethodDefinition(options: [.user])
    case .unlock:
      MethodDefinition(
        inputs: MethodInputs.password,
        options: [.user] + MethodOption.fromPAM + [.service])
    case .revoke:
      MethodDefinition(
        inputs: MethodInputs.user,
        results: ["count": "u"],
        options: [])
    case .verify:
      MethodDefinition(options: MethodOption.forTouch)
    case .signIn:
      MethodDefinition(
        inputs: MethodInputs.service,
        options: MethodOption.forTouch + MethodOption.fromPAM + [.keepListening])
    case .explainSignIn:
      MethodDefinition(
        inputs: MethodInputs.service,
        results: ["explanation": "a{sv}"],
        options: [.user] + MethodOption.fromPAM)
    case .noteSignIn:
      MethodDefinition(
        inputs: MethodInputs.service,
        results: ["advice": "a{sv}"],
        options: [.user] + MethodOption.fromPAM + [.canShow, .beforePassword])
    case .cancel:
      MethodDefinition(options: [.passwordChosen])
    case .storeToken:
      MethodDefinition(
        inputs: MethodInputs.appAndSecret,
        results: ["credential": "a{sv}"],
        options: MethodOption.forCreation + [.context, .lasting, .clientPID])
    case .getToken:
      MethodDefinition(
        inputs: MethodInputs.app,
        results: ["secret": "ay", "credential": "a{sv}"],
        options: MethodOption.forUse + [.refresh, .clientPID])
    case .replaceToken:
      MethodDefinition(
        inputs: MethodInputs.appAndSecret,
        options: [.user, .context])
    case .deleteToken, .deleteKey:
      MethodDefinition(
        inputs: MethodInputs.app,
        results: ["existed": "b"],
        options: [.user])
    case .createKey:
      MethodDefinition(
        inputs: MethodInputs.app,
        results: ["credential": "a{sv}"],
        options: MethodOption.forCreation + [.challenge])
    case .sign:
      MethodDefinition(
        inputs: MethodInputs.appAndChallenge,
        results: ["signature": "s"],
        options: MethodOption.forUse + [.action])
    case .createSSHKey:
      MethodDefinition(
        inputs: MethodInputs.keyName,
        results: ["credential": "a{sv}"],
        options: MethodOption.forTouch + [.requireHardware])
    case .explainSSH:
      MethodDefinition(
        inputs: MethodInputs.keyNameAndData,
        results: ["explanation": "a{sv}"],
        options: [.user] + MethodOption.fromAgent)
    case .signSSH:
      MethodDefinition(
        inputs: MethodInputs.keyNameAndData,
        results: ["signature": "ay"],
        options: MethodOption.forTouch + MethodOption.fromAgent + [.password])
    case .deleteSSHKey:
      MethodDefinition(
        inputs: MethodInputs.keyName,
        results: ["existed": "b"],
        options: [.user])
    case .getPasskeyStatus:
      MethodDefinition(
        results: ["status": "a{sv}"],
        options: [.user, .uid])
    case .enablePasskeys, .disablePasskeys:
      MethodDefinition(options: [.user])
    case .listPasskeys:
      MethodDefinition(
        results: ["passkeys": "aa{sv}"],
        options: [.user, .uid])
    case .findPasskeys:
      MethodDefinition(
        inputs: MethodInputs.site,
        results: ["found": "aay"],
        options: [.user, .uid, .ids])
    case .authorizePasskey:
      MethodDefinition(
        inputs: MethodInputs.operation,
        options: MethodOption.forTouch + [.uid, .site, .ids, .all, .account, .password, .askPassword])
    case .createPasskey:
      MethodDefinition(
        inputs: MethodInputs.siteAndHash,
        results: ["response": "a{sv}"],
        options: [.user, .uid, .ids, .userHandle, .account, .displayName, .discoverable, .protectionLevel, .hmacSecret])
    case .signWithPasskeys:
      MethodDefinition(
        inputs: MethodInputs.siteAndHash,
        results: ["responses": "aa{sv}"],
        options: [.user, .uid, .ids, .salts, .outputKey, .pinProtocol])
    case .renamePasskey:
      MethodDefinition(options: [.user, .uid, .displayName])
    case .deletePasskeys:
      MethodDefinition(
        results: ["count": "u"],
        options: [.user, .uid])
    case .givePassword:
      MethodDefinition(
        inputs: MethodInputs.promptIDAndPassword,
        options: [])
    case .getApp:
      MethodDefinition(
        inputs: MethodInputs.app,
        results: ["state": "a{sv}"],
        options: [.user])
    case .updateApp:
      MethodDefinition(
        inputs: MethodInputs.app,
        options: [.user, .lastAccount, .declined])
    case .listCredentials, .listSSHKeys:
      MethodDefinition(
        results: ["credentials": "aa{sv}"],
        options: [.user])
    case .getLog:
      MethodDefinition(
        results: ["events": "aa{sv}"],
        options: [.user, .limit])
    case .getStatistics:
      MethodDefinition(
        results: ["statistics": "a{sv}"],
        options: [.user])
    case .subscribe:
      MethodDefinition(options: [.prompts])
    case .dismiss:
      MethodDefinition(
        inputs: MethodInputs.promptID,
        options: [.passwordChosen])
    case .watchActivity, .reportActivity:
      MethodDefinition(options: [])
    }
  }

  /// The method as introspection shows it.
  package var busMember: BusMember {
    .method(rawValue, definition.inputs, returning: definition.results)
  }
}

extension MethodOption {
  /// The options of every method that needs a touch.
  package static let forTouch: [MethodOption] = [.user, .timeout, .attempts, .reader, .reason]

  fileprivate static let forCreation: [MethodOption] =
    forTouch + [.account, .lifetime, .requireHardware, .allowPassword]

  fileprivate static let forUse: [MethodOption] = forTouch + [.account, .password]

  fileprivate static let fromAgent: [MethodOption] = [.clientPID, .forwarded, .hostKey, .hostName]

  fileprivate static let fromPAM: [MethodOption] = [.remoteHost, .terminal, .peerUID, .peerPID]
}
