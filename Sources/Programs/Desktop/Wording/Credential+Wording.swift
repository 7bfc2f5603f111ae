import FingerKey
import FingerKeyMessages

extension Credential {
  /// The name of the app. It is empty for system sign-in.
  package var title: String {
    app?.name.printable ?? ""
  }

  package var subtitle: String {
    if let revocation {
      let sentences = [SettingsWindowMessage.revoked.text, revocation.desktopMessage]
      return sentences.joined(separator: " ")
    }
    let date = dateAndTimeText(lastUsed)
    guard let account else {
      return SettingsWindowMessage.lastUsed(date: date).text
    }
    return SettingsWindowMessage.lastUsedByAccount(account: account, date: date).text
  }

  /// The name of the button that removes an app's credential.
  package var removeButtonName: Message {
    appMessages(for: kind).removeButton(app: title)
  }

  /// What removing an app's credential does.
  package var removalWarning: Message {
    appMessages(for: kind).willBeErased(app: title)
  }

  fileprivate var revocationLine: Message {
    guard let app else {
      return SettingsDialogMessage.signInRevocation
    }
    return appMessages(for: kind).listItem(app: app.name)
  }
}

/// Lists what adding or removing a finger would revoke. The last line of a long list counts the rest.
package func revocationLines(for credentials: [Credential]) -> [String] {
  let maximumLines = 6
  let validCredentials = credentials.filter { $0.revocation == nil }
  let lines = validCredentials.map(\.revocationLine.text)
  if lines.count <= maximumLines {
    return lines
  }
  let firstLines = Array(lines.prefix(maximumLines - 1))
  let rest = SettingsDialogMessage.moreRevocations(count: lines.count - firstLines.count)
  return firstLines + [rest.text]
}
