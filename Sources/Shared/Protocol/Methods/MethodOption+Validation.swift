import FingerKeyCore
import FingerKeyDBus
import FingerKeyMessages

extension MethodOption {
  /// Throws if `value` has the wrong type for this option, or is outside its limits.
  package func check(_ value: BusValue) throws(Refusal) {
    switch self {
    case .allowPassword, .beforePassword, .canShow, .checkTPM, .declined, .forwarded, .keepListening, .lasting,
      .passwordChosen, .prompts, .readers, .refresh, .requireHardware, .all, .discoverable, .hmacSecret:
      try checkBoolean(value)
    case .attempts, .clientPID, .limit, .timeout, .pinProtocol, .protectionLevel:
      try checkNumber(value, minimum: 1)
    case .lifetime, .peerPID, .peerUID, .uid:
      try checkNumber(value, minimum: 0)
    case .account, .enrollment, .hostName, .lastAccount, .reader, .reason, .remoteHost, .service, .terminal,
      .user, .askPassword, .displayName, .site:
      try requireString(value).checkAsLabel(.option(rawValue))
    case .context:
      try checkContext(value)
    case .challenge:
      try checkChallenge(value)
    case .action:
      try checkAction(value)
    case .password:
      try checkPassword(value)
    case .hostKey, .outputKey, .salts, .userHandle:
      _ = try requireBytes(value)
    case .ids:
      try checkIDs(value)
    }
  }

  private func checkBoolean(_ value: BusValue) throws(Refusal) {
    guard value.bool != nil else {
      throw Refusal(.invalid, RequestMessage.mustBeBoolean(option: rawValue))
    }
  }

  private func checkNumber(_ value: BusValue, minimum: Int) throws(Refusal) {
    let range = minimum...Int(UInt32.max)
    guard let number = value.integer, range.contains(number) else {
      throw Refusal(.invalid, RequestMessage.mustBeNumber(option: rawValue, minimum: minimum))
    }
  }

  private func requireString(_ value: BusValue) throws(Refusal) -> String {
    guard let text = value.string else {
      throw Refusal(.invalid, RequestMessage.mustBeString(option: rawValue))
    }
    return text
  }

  private func checkContext(_ value: BusValue) throws(Refusal) {
    let text = try requireString(value)
    guard text.utf8.count <= Limits.context else {
      throw Refusal(.tooLarge, RequestMessage.contextTooLarge)
    }
  }

  private func checkChallenge(_ value: BusValue) throws(Refusal) {
    guard let text = value.string, !text.isEmpty else {
      throw Refusal(.invalid, RequestMessage.mustBeNonEmptyString(option: rawValue))
    }
    guard text.utf8.count <= Limits.challenge else {
      throw Refusal(.tooLarge, RequestMessage.challengeTooLarge)
    }
  }

  private func checkAction(_ value: BusValue) throws(Refusal) {
    guard let name = value.string, KeyAction(rawValue: name) != nil else {
      throw Refusal(.invalid, RequestMessage.mustBeKeyAction(option: rawValue))
    }
  }

  private func requireBytes(_ value: BusValue) throws(Refusal) -> Secret {
    guard let bytes = value.bytes, !bytes.isEmpty else {
      throw Refusal(.invalid, RequestMessage.mustBeBytes(option: rawValue))
    }
    return bytes
  }

  private func checkIDs(_ value: BusValue) throws(Refusal) {
    let invalid = Refusal(.invalid, PasskeyMessage.invalidArgument(name: rawValue))
    guard let ids = value.array, (1...Limits.passkeysPerSite).contains(ids.count) else { throw invalid }
    guard ids.allSatisfy({ $0.bytes != nil }) else { throw invalid }
  }

  private func checkPassword(_ value: BusValue) throws(Refusal) {
    let password = try requireBytes(value)
    guard password.count <= Limits.password else {
      throw Refusal(.tooLarge, RequestMessage.passwordOptionTooLong)
    }
  }
}
