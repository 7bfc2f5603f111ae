/// One audit event from the journal.
package struct JournalEntry: Equatable, Sendable {
  /// Seconds since 1970.
  package let date: Int
  /// The event's fields. Their names are given without the prefix `FINGERKEY_`.
  package let fields: [String: String]

  package init(date: Int, fields: [String: String]) {
    self.date = date
    self.fields = fields
  }
}
