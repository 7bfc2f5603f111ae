import FingerKey
import FingerKeyMessages

extension [LastingCredential] {
  /// A heading, and a line for each credential. It is empty if there is none.
  func lines(under heading: Message) -> [String] {
    if isEmpty { return [] }
    return [heading.text] + map { "  - " + $0.label.text }
  }
}

extension LastingCredential {
  fileprivate var label: Message {
    switch kind {
    case .token: LastingCommandMessage.lastingToken(app: name)
    case .sshKey: LastingCommandMessage.sshKey(name: name)
    case .passkeys: PasskeyCommandMessage.listItem(count: count)
    }
  }

  /// What a list on one line calls it.
  var shortLabel: String {
    kind == .passkeys ? label.text : name
  }
}

extension Protection {
  /// What can still lose a lasting credential.
  var lastingWarning: Message {
    switch self {
    case .tpm: LastingCommandMessage.clearedTPMLosesIt
    case .hostKey: LastingCommandMessage.diskHoldsIt
    }
  }
}
