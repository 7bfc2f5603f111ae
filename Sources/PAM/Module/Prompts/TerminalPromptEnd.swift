/// Why a `TerminalPrompt` ended.
enum TerminalPromptEnd {
  /// The finger matched.
  case match
  /// The user typed a password and pressed Enter.
  case passwordTyped
  /// The host shows its own password prompt.
  case leftToHost
  /// The input ended, or a signal will end the host.
  case interrupted
  /// A signal will stop the host until it is resumed.
  case suspended

  init(_ signal: PendingSignal) {
    switch signal {
    case .terminate: self = .interrupted
    case .suspend: self = .suspended
    }
  }

  /// Whether a part of a password may be left in the terminal's input.
  var discardsInput: Bool {
    switch self {
    case .interrupted, .suspended: true
    case .match, .passwordTyped, .leftToHost: false
    }
  }
}
