import FingerKeyCore

/// The app id of a git login, `git:PROTOCOL://USER@HOST/PATH`. Different logins never get the same one.
///
/// Each part is percent-escaped. A part that is too long is replaced by `+` and its hash, or ends with those.
package struct GitTokenName: Sendable {
  // With the separators, these limits add up to less than `Limits.text`, even where the user is a hash.
  private static let schemeLimit: Int = 32
  private static let placeLimit: Int = 145
  private static let keptOfLongPlace: Int = 80
  private static let userLimit: Int = 39
  /// Some servers take an access token as the user name. Those are longer than this, and must not show in an app id.
  private static let limitWithoutAtSign: Int = 20

  /// The host and the path, as they appear in the id. It is safe to print.
  package let place: String
  private let scheme: String
  private let user: String?

  /// Fails for a request that names no protocol or no host.
  ///
  /// `hash` must resist collisions, and return at most 64 letters and digits.
  package init?(_ request: GitCredential, hash: (Secret) -> String) {
    guard let rawScheme = request[.scheme], let host = request[.host] else { return nil }
    scheme = Self.escaped(rawScheme, keeping: "")
    guard (1...Self.schemeLimit).contains(scheme.count) else { return nil }

    var wholePlace = Self.escaped(host, keeping: ":")
    if let path = request[.path] {
      wholePlace += "/" + Self.escaped(path, keeping: "/")
    }
    if wholePlace.count <= Self.placeLimit {
      place = wholePlace
    } else {
      place = wholePlace.prefix(Self.keptOfLongPlace) + "+" + hash(Secret(wholePlace))
    }

    user = request[.username].map { name in
      let limit = name.contains(UInt8(ascii: "@")) ? Self.userLimit : Self.limitWithoutAtSign
      if name.count > limit { return "+" + hash(name) }
      let escapedName = Self.escaped(name, keeping: "")
      return escapedName.count > Self.userLimit ? "+" + hash(name) : escapedName
    }
  }

  /// The id, if the request names a user.
  package var app: AppID? {
    guard let user else { return nil }
    return try? AppID(validating: prefix + user + suffix)
  }

  /// Whether `other` is the id of this login. A request that names no user matches every user of its place.
  package func matches(_ other: AppID) -> Bool {
    if user != nil { return other == app }
    return other.name.hasPrefix(prefix) && other.name.hasSuffix(suffix)
  }

  private var prefix: String { "git:\(scheme)://" }
  private var suffix: String { "@\(place)" }

  private static func escaped(_ text: Secret, keeping punctuation: String) -> String {
    let keptPunctuation = Array(("-._" + punctuation).utf8)
    let bytes = text.unprotectedBytes.flatMap { byte in
      let isKept = ASCII.isLetterOrDigit(byte) || keptPunctuation.contains(byte)
      return isKept ? [byte] : ASCII.percentEscape(of: byte)
    }
    return String(decoding: bytes, as: UTF8.self)
  }
}
