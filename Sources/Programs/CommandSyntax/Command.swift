/// The commands of `fingerkey`. The raw value is what the user types.
package enum Command: String, CaseIterable, Sendable {
  case status
  case readers
  case enroll
  case list
  case delete
  case verify
  case enable
  case disable
  case trust
  case lock
  case unlock
  case lockScreen = "lock-screen"
  case tokenStore = "token store"
  case tokenGet = "token get"
  case tokenRefresh = "token refresh"
  case tokenDelete = "token delete"
  case tokenList = "token list"
  case run
  case keyCreate = "key create"
  case keyPublic = "key public"
  case keySign = "key sign"
  case keyDelete = "key delete"
  case keyList = "key list"
  case sshCreate = "ssh create"
  case sshPublic = "ssh public"
  case sshList = "ssh list"
  case sshDelete = "ssh delete"
  case sshSetup = "ssh setup"
  case passkeyEnable = "passkey enable"
  case passkeyDisable = "passkey disable"
  case passkeyList = "passkey list"
  case passkeyDelete = "passkey delete"
  case log
  case stats
  case doctor
  case setup
  case revoke

  /// The one or two words of the command's name.
  package var words: [String] {
    rawValue.split(separator: " ").map(String.init)
  }

  /// The command whose whole name is at the start of `words`.
  static func named(by words: [String]) -> Command? {
    allCases.first { words.starts(with: $0.words) }
  }

  /// The commands whose names begin with `words`. With no words, that is every command.
  package static func all(startingWith words: [String]) -> [Command] {
    allCases.filter { $0.words.starts(with: words) }
  }
}
