/// One whole sentence or label for a person to read.
///
/// Every message is declared in the `Catalogue` folder. Code compares messages by `id`. It never searches their text,
/// and never builds a sentence from parts. An argument is data, such as a name, a path or a number.
package struct Message: Equatable, Sendable {
  /// The stable name of the message, such as `refusal.not-local`. The service sends it to its clients.
  package let id: String
  /// The English text, with `{name}` where an argument goes.
  package let template: String
  /// The value for each `{name}` in the template.
  package let arguments: [String: String]
  /// For a message that depends on a number: its template for one. Translations are found by that.
  package var singular: String?

  package init(
    _ id: String,
    _ template: String,
    _ arguments: [String: any CustomStringConvertible] = [:]
  ) {
    self.id = id
    self.template = template
    self.arguments = arguments.mapValues { $0.description }
  }

  /// A message whose wording depends on a number. The number is the argument `{count}`.
  package init(
    _ id: String,
    one singular: String,
    other plural: String,
    count: Int,
    _ arguments: [String: any CustomStringConvertible] = [:]
  ) {
    var allArguments = arguments
    allArguments["count"] = count
    let template = count == 1 ? singular : plural
    self.init(id, template, allArguments)
    self.singular = singular
  }

  /// The text to show, in the user's language.
  package var text: String {
    render(Translation.template(of: self) ?? template)
  }

  /// The text for the bus and the journal.
  package var english: String {
    render(template)
  }

  /// Control characters in the arguments are replaced, and braces in them have no meaning.
  private func render(_ template: String) -> String {
    var result = ""
    var rest = template[...]
    while let opening = rest.firstIndex(of: "{") {
      result += rest[..<opening]
      rest = rest[opening...].dropFirst()
      let name = rest.prefix { $0 != "}" }
      guard let value = arguments[String(name)] else {
        // This brace does not begin a placeholder, so it is ordinary text.
        result += "{"
        continue
      }
      result += value.printable
      rest = rest.dropFirst(name.count + "}".count)
    }
    return result + rest
  }
}

extension [Message] {
  /// The sentences one after another, on one line.
  package var text: String {
    map(\.text).joined(separator: " ")
  }

  package var english: String {
    map(\.english).joined(separator: " ")
  }
}
