import FingerKeyMessages

/// The name that an app's credentials are stored under, such as `org.example.Notes`.
///
/// It is 1 to 255 bytes with no control characters. Two ids are equal only if their bytes are.
public struct AppID: Hashable, Sendable, CustomStringConvertible, ExpressibleByStringLiteral {
  /// The id as text.
  public let name: String

  /// Creates an id from text that is known only at run time.
  ///
  /// - Parameter name: The id. By convention it is a domain name in reverse order.
  /// - Throws: A `Refusal` with the reason `tooLarge` if the name is longer than `Limits.text`, or `invalid` if it is
  ///   blank or contains a control character.
  public init(validating name: String) throws(Refusal) {
    if name.allSatisfy(\.isWhitespace) {
      throw Refusal(.invalid, InputMessage.appIDIsEmpty)
    }
    try name.checkAsLabel(.appID)
    self.name = name
  }

  /// Creates an id from a literal. This cannot throw, so an invalid literal is refused when the id is first used.
  public init(stringLiteral name: StaticString) {
    self.name = name.description
  }

  /// The same text as `name`.
  public var description: String { name }

  /// Compares the bytes of two ids. `String` would also treat different encodings of one accented letter as equal.
  public static func == (left: AppID, right: AppID) -> Bool {
    left.name.utf8.elementsEqual(right.name.utf8)
  }
}
