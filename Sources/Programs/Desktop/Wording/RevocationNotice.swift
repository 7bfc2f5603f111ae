import FingerKey
import FingerKeyMessages

/// The text of the notification about credentials that a change to the fingers has revoked.
package struct RevocationNotice: Equatable, Sendable {
  /// With more tokens or more keys than this, the notice gives their number in place of the apps' names.
  private static let mostNamesOfOneKind: Int = 2

  package let includesSignIn: Bool
  package let summary: String
  /// Plain text, which includes names that apps have chosen.
  package let body: String

  package init(revoked credentials: [Credential]) {
    includesSignIn = credentials.contains { $0.kind == .signIn }
    let heading = includesSignIn ? RevocationNoticeMessage.signInSummary : RevocationNoticeMessage.appsSummary
    summary = heading.text

    var sentences = [RevocationNoticeMessage.cause]
    sentences += Self.sentences(
      about: credentials.filter { $0.kind == .token },
      naming: RevocationNoticeMessage.tokenRevoked,
      counting: RevocationNoticeMessage.tokensRevoked)
    sentences += Self.sentences(
      about: credentials.filter { $0.kind == .key },
      naming: RevocationNoticeMessage.keyRevoked,
      counting: RevocationNoticeMessage.keysRevoked)
    body = sentences.text
  }

  /// The body for a notification daemon that reads it as markup.
  package var bodyAsMarkup: String {
    // A character can hide a `<` under a combining mark, so this looks at single scalars.
    body.unicodeScalars.map(Self.escape).joined()
  }

  private static func escape(_ scalar: Unicode.Scalar) -> String {
    switch scalar {
    case "&": "&amp;"
    case "<": "&lt;"
    case ">": "&gt;"
    default: String(scalar)
    }
  }

  private static func sentences(
    about credentials: [Credential],
    naming sentenceForApp: (String) -> Message,
    counting sentenceForCount: (Int) -> Message
  ) -> [Message] {
    if credentials.count > mostNamesOfOneKind {
      return [sentenceForCount(credentials.count)]
    }
    return credentials.map { sentenceForApp($0.title) }
  }
}
