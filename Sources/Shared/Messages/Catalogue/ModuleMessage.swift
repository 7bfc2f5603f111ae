// The PAM module compiles this file too, so it must be valid Embedded Swift.

/// The texts that the PAM module writes itself. Every other text that it shows comes from the service.
///
/// These are not `Message` values, because that type would bring the Unicode tables into the module.
package enum ModuleMessage: CaseIterable, Sendable {
  case sudoPrompt
  case passwordPrompt
  case pressEnter
  case enterTimedOut
  case serviceUnavailable

  /// The stable name of the message, as in `Message.id`.
  package var id: String {
    switch self {
    case .sudoPrompt: "module.sudo-prompt"
    case .passwordPrompt: "module.password-prompt"
    case .pressEnter: "module.press-enter"
    case .enterTimedOut: "module.enter-timed-out"
    case .serviceUnavailable: "module.service-unavailable"
    }
  }

  /// The English text, with `{user}` where the user's name goes.
  package var template: String {
    switch self {
    case .sudoPrompt:
      "[sudo] password for {user}: "
    case .passwordPrompt:
      "Password: "
    case .pressEnter:
      "The finger matched; press Enter to go on."
    case .enterTimedOut:
      "No Enter came, so the touch no longer counts; finish typing your password."
    case .serviceUnavailable:
      "The fingerkey service does not answer; use your password, and run `fingerkey doctor`."
    }
  }

  /// The text to show. The user's name is copied byte for byte, and braces in it have no meaning.
  package func bytes(user: [UInt8] = []) -> [UInt8] {
    let placeholder = Array("{user}".utf8)
    var rest = Array(template.utf8)[...]
    var result: [UInt8] = []
    while let byte = rest.first {
      if rest.starts(with: placeholder) {
        result += user
        rest = rest.dropFirst(placeholder.count)
      } else {
        result.append(byte)
        rest = rest.dropFirst()
      }
    }
    return result
  }
}
