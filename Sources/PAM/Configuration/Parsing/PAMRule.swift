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
  package var module: String {
    target.lastComponent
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

  var isFprintd: Bool {
    module == Self.fprintd
  }

  /// Whether this is fingerkey's first line, which offers the finger.
  var offersFinger: Bool {
    isFingerkey && !arguments.contains("after-password")
  }

  /// Whether the rule belongs to the stack of `type`, such as `auth` or `session`.
  func applies(to type: String) -> Bool {
    let word = typeWord.lowercased()
    if word == Self.includeAll { return true }
    // A dash only stops libpam from logging a missing module.
    return word == type || word == "-" + type
  }
}
