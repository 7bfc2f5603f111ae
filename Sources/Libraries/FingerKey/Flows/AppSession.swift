import FingerKeyJSON

/// Who is signed in to an app. A touch gives back exactly what the password gave.
public struct AppSession: Equatable, Sendable {
  /// The app's name for the user. It can be read without a touch.
  public var account: String
  /// What the app's server knows the session by. Never a password.
  public var token: Secret
  /// Role, organisation and the like. It is sealed with the token, as a JSON object of at most 16 KiB.
  public var context: [String: String]

  public init(account: String, token: Secret, context: [String: String] = [:]) {
    (self.account, self.token, self.context) = (account, token, context)
  }

  init(_ stored: Token) throws(Refusal) {
    guard let account = stored.credential.account, let context = Self.context(in: stored.context ?? "{}") else {
      throw Refusal(.invalid, "This token was stored by another program; sign in and turn the finger on again.")
    }
    self.init(account: account, token: stored.secret, context: context)
  }

  var contextText: String { JSON(members: context.sorted { $0.key < $1.key }.map { ($0, $1) }).text }

  /// Nil unless `text` is a JSON object of strings. In UTF-16, because that is what JSON's escapes stand for.
  private static func context(in text: String) -> [String: String]? {
    guard let json = JSON(validating: text) else { return nil }
    var (rest, shape, strings): (ArraySlice<UInt16>, String, [String]) = (Array(json.text.utf16)[...], "", [])
    while let unit = rest.popFirst() {
      if unit == quote { strings.append(takeString(from: &rest)) }
      shape += String(decoding: [unit], as: UTF16.self)
    }
    guard shape == "{" + repeatElement("\":\"", count: strings.count / 2).joined(separator: ",") + "}" else {
      return nil
    }
    return Dictionary(stride(from: 0, to: strings.count, by: 2).map { (strings[$0], strings[$0 + 1]) }) { $1 }
  }

  private static let quote: UInt16 = 0x22
  private static let escapes: [UInt16: UInt16] = Dictionary(zip("bfnrt".utf16, [8, 12, 10, 13, 9])) { $1 }

  /// Takes a valid string whose opening quote has been taken.
  private static func takeString(from rest: inout ArraySlice<UInt16>) -> String {
    var units: [UInt16] = []
    while var unit = rest.popFirst(), unit != quote {
      if unit == UInt8(ascii: "\\"), let escaped = rest.popFirst() {
        unit = escapes[escaped] ?? escaped
        if escaped == UInt8(ascii: "u") {
          unit = UInt16(String(decoding: rest.prefix(4), as: UTF16.self), radix: 16) ?? 0xFFFD
          rest = rest.dropFirst(4)
        }
      }
      units.append(unit)
    }
    return String(decoding: units, as: UTF16.self)
  }
}
