import FingerKeyCore

/// The attributes that git and a credential helper exchange, in the format of git-credential(1).
package struct GitCredential: Equatable, Sendable {
  /// The attributes that matter here. git asks helpers to ignore any other.
  package enum Attribute: String, CaseIterable, Sendable {
    case scheme = "protocol"
    case host
    case path
    case username
    case password
    case passwordExpiry = "password_expiry_utc"
    case refreshToken = "oauth_refresh_token"

    /// What every version of git knows of a login.
    package static let basicLogin: [Attribute] = [.username, .password]
    /// What a token holds.
    package static let login: [Attribute] = basicLogin + [.passwordExpiry, .refreshToken]
  }

  /// The most bytes in a request.
  package static let sizeLimit: Int = Limits.secret

  private var values: [Attribute: Secret] = [:]

  /// Reads `name=value` lines, up to an empty line or the end. It fails if one is malformed.
  package init?(parsing text: Secret) {
    guard text.count <= Self.sizeLimit else { return nil }
    for line in text.split(atEach: ASCII.lineFeed) {
      if line.isEmpty { break }
      guard let (name, value) = line.split(atFirst: ASCII.equals) else { return nil }
      guard let attribute = Attribute.allCases.first(where: { Secret($0.rawValue) == name }) else { continue }
      // git would read such a value back as a shorter one, and some programs would read it as two lines.
      if value.contains(ASCII.nul) || value.contains(ASCII.carriageReturn) { return nil }
      values[attribute] = value
    }
  }

  package subscript(attribute: Attribute) -> Secret? {
    values[attribute]
  }

  /// Whether there is a user name, which may be empty, and a password that is not.
  package var hasLogin: Bool {
    guard values[.username] != nil, let password = values[.password] else { return false }
    return !password.isEmpty
  }

  /// The lines for those of `attributes` that have a value.
  package func text(of attributes: [Attribute]) -> Secret {
    var parts: [Secret] = []
    for attribute in attributes {
      guard let value = values[attribute] else { continue }
      parts += [Secret(attribute.rawValue + "="), value, Secret("\n")]
    }
    return Secret(joining: parts)
  }
}
