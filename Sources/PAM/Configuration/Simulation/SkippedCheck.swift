import FingerKeyMessages

/// A check that keeps out someone who has the password, but not someone who has the finger.
package struct SkippedCheck: Equatable, Sendable {
  /// The rule that a touch skips. It is nil if the stack has too many checks to simulate.
  package let rule: PAMRule?
  package var services: [String]

  /// The text of `problemMessage`.
  package var problem: String {
    problemMessage.text
  }

  /// The text of `fixMessage`.
  package var fix: String {
    fixMessage.text
  }

  package var problemMessage: Message {
    let names = services.joined(separator: ", ")
    guard let rule else {
      return SetupMessage.tooManyModules(services: names)
    }
    if rule.module == PAMRule.faillock {
      return SetupMessage.skipsLockout(
        services: names,
        module: rule.module,
        path: rule.path,
        line: rule.lineNumber)
    }
    return SetupMessage.skipsCheck(
      services: names,
      module: rule.module,
      path: rule.path,
      line: rule.lineNumber)
  }

  package var fixMessage: Message {
    if rule == nil { return SetupMessage.shortenStack }
    // Such a service has its own auth lines, and does not use the shared stack.
    let areFingerOnly = services.allSatisfy { $0.hasSuffix("-fingerprint") }
    if areFingerOnly { return SetupMessage.addCheck(services: spokenServices) }
    return SetupMessage.moveCheck
  }

  /// The services as a list for a sentence, such as `gdm-fingerprint and kde-fingerprint`.
  private var spokenServices: String {
    guard var list = services.first else { return "" }
    for service in services.dropFirst() {
      list = SetupMessage.twoNames(first: list, second: service).text
    }
    return list
  }
}
