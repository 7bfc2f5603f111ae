import FingerKey
import FingerKeyMessages

extension Credential {
  /// The name of the app. It is empty for system sign-in.
  package var title: String {
    app?.name.printable ?? ""
  }

  /// The last use, how long it lasts, and why it is suspended if it is.
  package var subtitle: String {
    if let revocation {
      return revocation.textOfRevocation
    }
    var lines = [useLine.text]
    if let endLine {
      lines.append(endLine.text)
    }
    if let suspension {
      lines.append(suspension.textOfSuspension)
    }
    return lines.joined(separator: "\n")
  }

  /// The name of the button that removes an app's credential.
  package var removeButtonName: Message {
    appMessages(for: kind).removeButton(app: title)
  }

  package var removalHeading: Message {
    mayBeOnlyCopy ? LastingWindowMessage.removeHeading : SettingsDialogMessage.removeCredentialHeading
  }

  /// What removing an app's credential does.
  package var removalWarning: Message {
    if mayBeOnlyCopy {
      return LastingWindowMessage.mayBeOnlyCopy(app: title)
    }
    return appMessages(for: kind).willBeErased(app: title)
  }

  private var mayBeOnlyCopy: Bool {
    isLasting && revocation == nil
  }

  private var useLine: Message {
    let date = dateAndTimeText(lastUsed)
    guard let account else {
      return SettingsWindowMessage.lastUsed(date: date)
    }
    return SettingsWindowMessage.lastUsedByAccount(account: account, date: date)
  }

  private var endLine: Message? {
    if isLasting {
      return LastingWindowMessage.isLasting
    }
    guard let firstEnd = expiresUnused ?? expires else { return nil }
    let date = dateAndTimeText(firstEnd)
    guard let expires else {
      return SettingsWindowMessage.endsIfUnused(date: date)
    }
    if expires == firstEnd {
      return SettingsWindowMessage.ends(date: date)
    }
    return SettingsWindowMessage.endsIfUnusedOrAtLatest(date: date, latest: dateText(expires))
  }

  fileprivate var revocationLine: Message {
    guard let app else {
      return SettingsDialogMessage.signInRevocation
    }
    return appMessages(for: kind).listItem(app: app.name)
  }
}

/// Lists what adding or removing a finger would revoke and erase. That is never a lasting token.
package func revocationLines(for credentials: [Credential]) -> [String] {
  let affected = credentials.filter { $0.revocation == nil && !$0.isLasting }
  return shortList(of: affected.map(\.revocationLine), maximumLines: 6)
}
