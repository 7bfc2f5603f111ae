import FingerKeyDBus
import FingerKeyMessages

extension Message {
  /// The limit in bytes for a received template or argument. It bounds the size of the rendered text.
  private static let receivedTextLimit: Int = 1024

  /// Fails for a dictionary that is not a message, or whose texts are too long.
  fileprivate init?(fields: BusDictionary) {
    guard let id = fields[.id]?.string else { return nil }
    guard let template = fields[.template]?.string else { return nil }
    let values = fields[.arguments]?.dictionary ?? [:]
    let arguments: [String: String] = values.compactMapValues(\.string)
    let texts = [template] + arguments.values
    guard texts.allSatisfy({ $0.utf8.count <= Self.receivedTextLimit }) else { return nil }
    self.init(id, template, arguments)
    singular = fields[.singular]?.string
  }

  fileprivate var fields: BusDictionary {
    // An argument can come from a caller or a file name. With a character that sd-bus refuses, the
    // whole reply could not be sent.
    let values: BusDictionary = arguments.mapValues { .string($0.printable) }
    var fields = BusDictionary()
    fields[.id] = .string(id)
    fields[.template] = .string(template)
    fields[.singular] = singular.map(BusValue.string)
    fields[.arguments] = .dictionary(values)
    return fields
  }
}

extension [Message] {
  /// The most sentences that are read for one text.
  private static let receivedCountLimit: Int = 8

  /// Reads an array of dictionaries, and skips whatever is not a message.
  init(busValue: BusValue?) {
    let entries = busValue?.dictionaries ?? []
    self = entries.prefix(Self.receivedCountLimit).compactMap(Message.init(fields:))
  }

  var busValue: BusValue {
    .dictionaries(map(\.fields))
  }
}
