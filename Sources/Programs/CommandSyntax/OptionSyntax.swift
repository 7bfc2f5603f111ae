import FingerKeyMessages

/// One row of the option table.
package struct OptionSyntax: Sendable {
  /// What the option does, in a few words and with no full stop.
  package let summary: Message
  /// The kind of value that the option takes. It is nil if the option takes none.
  package let value: OptionValueKind?

  init(_ summary: Message, value: OptionValueKind? = nil) {
    self.summary = summary
    self.value = value
  }
}

/// What an option takes as its value. The raw value is the notation in a usage line.
package enum OptionValueKind: String, Sendable {
  case user = "NAME"
  case text = "TEXT"
  case account = "ID"
  case count = "N"
  case time = "TIME"
  case lifetime = "TIME|never"
  case json = "JSON"
  case action = "ACTION"

  /// The value that asks for a lifetime without an end.
  package static let unlimitedLifetime: String = "never"
}
