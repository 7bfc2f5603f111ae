import FingerKey
import FingerKeyMessages

extension Passkey {
  /// The account, the dates, and whether it was replaced.
  package var subtitle: String {
    var lines = [account, PasskeyWindowMessage.dates(created: dateText(created), lastUsed: dateText(lastUsed)).text]
    if isReplaced {
      lines.append(PasskeyWindowMessage.isReplaced.text)
    }
    return lines.filter { !$0.isEmpty }.joined(separator: "\n")
  }

  package var removeButtonName: Message {
    if account.isEmpty { return PasskeyWindowMessage.removeButtonWithoutAccount(site: site) }
    return PasskeyWindowMessage.removeButton(account: account, site: site)
  }
}

/// The text above a password field that takes the place of a touch. `cause` is nil if the user has chosen that.
package func passkeyPasswordInstruction(after cause: Refusal?) -> String {
  let instruction = PasskeyWindowMessage.enterPassword.text
  guard let cause else { return instruction }
  // The password does not end this suspension, so the user needs the next step in the service's message.
  if cause.reason == .enrollmentChanged || cause.reason == .passwordChanged {
    return [cause.message, instruction].joined(separator: " ")
  }
  return [PasskeyWindowMessage.fingerCannotBeUsed.text, cause.desktopMessage, instruction].joined(separator: " ")
}
