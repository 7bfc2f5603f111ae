import FingerKeyMessages

/// The sections in which the help lists the commands.
package enum HelpTopic: CaseIterable, Sendable {
  case signIn
  case fingers
  case tokens
  case keys
  case ssh
  case passkeys
  case upkeep

  package var heading: Message {
    switch self {
    case .signIn: HelpMessage.signInHeading
    case .fingers: HelpMessage.fingersHeading
    case .tokens: HelpMessage.tokensHeading
    case .keys: HelpMessage.keysHeading
    case .ssh: LastingHelpMessage.sshHeading
    case .passkeys: PasskeyHelpMessage.heading
    case .upkeep: HelpMessage.upkeepHeading
    }
  }
}
