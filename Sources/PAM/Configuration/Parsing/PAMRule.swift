import FingerKeyMessages

/// One rule of a PAM file.
package struct PAMRule: Equatable, Sendable {
  package static let fingerkey: String = "pam_fingerkey.so"
  package static let fprintd: String = "pam_fprintd.so"
  static let faillock: String = "pam_faillock.so"
  static let permit: String = "pam_permit.so"
  static let deny: String = "pam_deny.so"

  /// The first word of Debian's rule that includes the rules of every type from another file.
  static let includeAll: String = "@include"

  static let types: [String] = ["auth", "account", "password", "session"]

  package let path: String
  /// The lines of the file that hold the rule, counted from 0. There are several if they end in a backslash.
  let lines: ClosedRange<Int>
  /// The first word as it is written, such as `auth`, `-auth` or `@include`.
  let typeWord: String
  let control: PAMControl
  /// The module as it is written, or the file that is included.
  let target: String
  let arguments: [String]
  /// The module's file name, without its folder.
  package let module: String
  /// What the rule does in an `auth` stack.
  var role: RuleRole

  init(
    path: String,
    lines: ClosedRange<Int>,
    typeWord: String,
    control: PAMControl,
    target: String,
    arguments: [String]
  ) {
    self.path = path
    self.lines = lines
    self.typeWord = typeWord
    self.control = control
    self.target = target
    self.arguments = arguments
    module = target.lastComponent
    role = RuleRole(module: module, arguments: arguments)
    if isInclusion || !hasKnownType || target.isEmpty {
      // An inclusion is run as a rule only if it cannot be followed.
      role = .fixed(.denied)
    }
  }

  /// The number of the rule's first line, counted from 1.
  package var lineNumber: Int {
    lines.lowerBound + 1
  }

  /// The rule's name for the user, such as `pam_duo.so (/etc/pam.d/common-auth, line 17)`.
  package var label: String {
    let message = SetupMessage.ruleLabel(
      module: module,
      path: path,
      line: lineNumber)
    return message.text
  }

  var isInclusion: Bool {
    control.isInclude || control.isSubstack
  }

  var isFingerkey: Bool {
    module == Self.fingerkey
  }

  /// Whether this is fingerkey's first line, which offers the finger.
  var offersFinger: Bool {
    role == .fingerLine
  }

  /// Whether the rule asks for a finger without fingerkey, as pam_fprintd does.
  var isOtherFingerprint: Bool {
    role == .otherFingerprint
  }

  /// Whether the rule checks the account password.
  package var checksPassword: Bool {
    role == .password
  }

  /// The stack that the rule belongs to, such as `auth` or `session`.
  var type: String {
    // libpam puts a line that it does not understand into the `auth` stack.
    Self.types.contains(bareTypeWord) ? bareTypeWord : "auth"
  }

  var isOfEveryType: Bool {
    bareTypeWord == Self.includeAll
  }

  /// The rule as one line.
  var text: String {
    text(withControl: control.text)
  }

  func text(withControl controlText: String) -> String {
    let moduleWords = [target] + arguments
    return [typeWord, controlText, moduleWords.joined(separator: " ")].joined(separator: "\t")
  }

  /// Whether the rule belongs to the stack of `type`.
  func applies(to type: String) -> Bool {
    isOfEveryType || self.type == type
  }

  func isFaillock(_ mode: String) -> Bool {
    module == Self.faillock && arguments.contains(mode)
  }

  private var hasKnownType: Bool {
    Self.types.contains(bareTypeWord)
  }

  /// A dash only stops libpam from logging a missing module.
  private var bareTypeWord: String {
    let word = typeWord.lowercased()
    return word.hasPrefix("-") ? String(word.dropFirst()) : word
  }
}
