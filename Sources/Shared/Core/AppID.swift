import FingerKeyMessages

/// The name that an app's credentials are kept under, such as `org.example.Notes`.
///
/// It is 1 to 255 bytes with no control characters. Two ids are equal only if their bytes are.
public struct AppID: Hashable, Sendable, CustomStringConvertible, ExpressibleByStringLiteral {
  public let name: String

  public init(validating name: String) throws(Refusal) {
    guard !name.allSatisfy(\.isWhitespace) else {
      throw Refusal(.invalid, InputMessage.appIDIsEmpty)
    }
    try name.checkAsLabel(.appID)
    self.name = name
  }

  /// A literal cannot throw, so a bad one is refused as invalid when it is first used.
  public init(stringLiteral name: StaticString) { self.name = name.description }

  public var description: String { name }

  public static func == (left: AppID, right: AppID) -> Bool { left.name.utf8.elementsEqual(right.name.utf8) }
}
