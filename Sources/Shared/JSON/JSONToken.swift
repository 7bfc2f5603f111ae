/// The smallest part of a JSON text that has a meaning.
enum JSONToken: Equatable {
  case beginObject
  case endObject
  case beginArray
  case endArray
  case colon
  case comma
  /// A string as it was written, with its quotes and escapes.
  case string(source: String)
  /// A number, `true`, `false` or `null`, as it was written.
  case literal(source: String)

  /// The token as it was written.
  var source: String {
    switch self {
    case .beginObject: "{"
    case .endObject: "}"
    case .beginArray: "["
    case .endArray: "]"
    case .colon: ":"
    case .comma: ","
    case .string(let source): source
    case .literal(let source): source
    }
  }
}
