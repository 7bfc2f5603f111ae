import FingerKeyDBus
import FingerKeyMessages

extension Message {
  fileprivate init?(fields: BusDictionary) {
    guard let id = fields[.id]?.string else { return nil }
    guard let template = fields[.template]?.string else { return nil }
    let values = fields[.arguments]?.dictionary ?? [:]
    let arguments: [String: String] = values.compactMapValues(\.string)
    self.init(id, template, arguments)
  }

  fileprivate var fields: BusDictionary {
    // An argument can come from a caller or a file name. With a character that sd-bus refuses, the
    // whole reply could not be sent.
    let values: BusDictionary = arguments.mapValues { .string($0.printable) }
    var fields = BusDictionary()
    fields[.id] = .string(id)
    fields[.template] = .string(template)
    fields[.arguments] = .dictionary(values)
    return fields
  }
}

extension [Message] {
  /// Reads an array of dictionaries, and skips whatever is not a message.
  init(busValue: BusValue?) {
    let entries = busValue?.dictionaries ?? []
    self = entries.compactMap(Message.init(fields:))
  }

  var busValue: BusValue {
    .dictionaries(map(\.fields))
  }
}
