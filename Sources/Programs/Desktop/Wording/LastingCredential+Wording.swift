import FingerKey
import FingerKeyMessages

extension LastingCredential {
  fileprivate var listItem: Message {
    switch kind {
    case .token: LastingWindowMessage.listItem(app: name)
    case .sshKey: SSHKeyWindowMessage.listItem(name: name)
    case .passkeys: PasskeyCommandMessage.listItem(count: count)
    }
  }
}

/// Lists what adding or removing a finger would suspend.
package func suspensionLines(for credentials: [LastingCredential]) -> [String] {
  lines(for: credentials.filter(\.trustsFingers))
}

/// Lists what trusting the fingers would resume.
package func resumptionLines(for credentials: [LastingCredential]) -> [String] {
  lines(for: credentials.filter(\.waitsForTrust))
}

/// The list is short, because it shares its dialog with another one.
private func lines(for credentials: [LastingCredential]) -> [String] {
  shortList(of: credentials.map(\.listItem), maximumLines: 4)
}
