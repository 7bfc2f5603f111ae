import FingerKey
import FingerKeyMessages

extension SSHKey {
  /// The fingerprint, the protection and the last use, and why it is suspended if it is.
  package var subtitle: String {
    if let revocation {
      return revocation.textOfRevocation
    }
    var lines = [fingerprint.printable, useLine.text]
    if let suspension {
      lines.append(suspension.textOfSuspension)
    }
    return lines.joined(separator: "\n")
  }

  /// What removing the key does.
  package var removalWarning: [Message] {
    if revocation != nil {
      return [SSHKeyWindowMessage.revokedKeyLeavesList(name: name)]
    }
    return [SSHKeyWindowMessage.hasNoOtherCopy(name: name), SSHKeyWindowMessage.keepAnotherWayIn]
  }

  private var useLine: Message {
    let date = dateAndTimeText(lastUsed)
    switch protection {
    case .tpm: return SSHKeyWindowMessage.inTPM(date: date)
    case .hostKey: return SSHKeyWindowMessage.underHostKey(date: date)
    case nil: return SettingsWindowMessage.lastUsed(date: date)
    }
  }
}
