import FingerKeyMessages

/// A short text from a caller, which is later shown, logged or stored.
package enum LabelKind: Sendable {
  case appID
  case userName
  case serviceName
  /// An option of a bus method or of a command, by its name.
  case option(String)

  fileprivate var tooLongMessage: Message {
    switch self {
    case .appID: InputMessage.appIDTooLong(limit: Limits.text)
    case .userName: InputMessage.userNameTooLong(limit: Limits.text)
    case .serviceName: InputMessage.serviceNameTooLong(limit: Limits.text)
    case .option(let name): InputMessage.optionTooLong(option: name, limit: Limits.text)
    }
  }

  fileprivate var controlCharacterMessage: Message {
    switch self {
    case .appID: InputMessage.appIDHasControlCharacter
    case .userName: InputMessage.userNameHasControlCharacter
    case .serviceName: InputMessage.serviceNameHasControlCharacter
    case .option(let name): InputMessage.optionHasControlCharacter(option: name)
    }
  }
}

extension String {
  /// Throws if this text is too long or contains a control character.
  package func checkAsLabel(_ kind: LabelKind) throws(Refusal) {
    if utf8.count > Limits.text {
      throw Refusal(.tooLarge, kind.tooLongMessage)
    }
    if containsControlCharacter {
      throw Refusal(.invalid, kind.controlCharacterMessage)
    }
  }
}
