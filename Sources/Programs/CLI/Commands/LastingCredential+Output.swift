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
    isSSHKey ? LastingCommandMessage.sshKey(name: name) : LastingCommandMessage.lastingToken(app: name)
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
