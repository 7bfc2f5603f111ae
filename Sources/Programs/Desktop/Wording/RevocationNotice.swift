import FingerKey
import FingerKeyMessages

/// The text of the notification about credentials that a change to the fingers has revoked or suspended.
package struct RevocationNotice: Equatable, Sendable {
  /// With more of one kind than this, the notice gives their number in place of their names.
  private static let mostNamesOfOneKind: Int = 2

  package let includesSignIn: Bool
  package let includesSuspensions: Bool
  package let summary: String
  /// Plain text, which includes names that apps have chosen.
  package let body: String

  package init(revoked: [Credential], suspended: [LastingCredential] = []) {
    includesSignIn = revoked.contains { $0.kind == .signIn }
    includesSuspensions = !suspended.isEmpty
    summary = Self.summary(revoked: revoked).text

    var sentences = [RevocationNoticeMessage.cause]
    sentences += Self.sentences(
      about: revoked.filter { $0.kind == .token }.map(\.title),
      naming: RevocationNoticeMessage.tokenRevoked,
      counting: RevocationNoticeMessage.tokensRevoked)
    sentences += Self.sentences(
      about: revoked.filter { $0.kind == .key }.map(\.title),
      naming: RevocationNoticeMessage.keyRevoked,
      counting: RevocationNoticeMessage.keysRevoked)
    sentences += Self.sentences(
      about: suspended.of(.token).map(\.name),
      naming: RevocationNoticeMessage.tokenSuspended,
      counting: RevocationNoticeMessage.tokensSuspended)
    sentences += Self.sentences(
      about: suspended.of(.sshKey).map(\.name),
      naming: RevocationNoticeMessage.sshKeySuspended,
      counting: RevocationNoticeMessage.sshKeysSuspended)
    sentences += suspended.of(.passkeys).map { PasskeyWindowMessage.suspendedNotice(count: $0.count) }
    if includesSuspensions {
      let nextStep = includesSignIn ? RevocationNoticeMessage.turningOnResumes : RevocationNoticeMessage.reviewFingers
      sentences.append(nextStep)
    }
    body = sentences.text
  }

  /// Whether the user has taken the step that this notice offers, so that it can be withdrawn.
  package func isSettled(credentials: [Credential], lasting: [LastingCredential]) -> Bool {
    if includesSignIn {
      return credentials.contains { $0.kind == .signIn && $0.revocation == nil }
    }
    guard includesSuspensions else { return false }
    return !lasting.contains(where: \.needsReview)
  }

  /// The body for a notification daemon that reads it as markup.
  package var bodyAsMarkup: String {
    // A character can hide a `<` under a combining mark, so this looks at single scalars.
    body.escapedForMarkup
  }

  private static func summary(revoked: [Credential]) -> Message {
    if revoked.isEmpty {
      return RevocationNoticeMessage.suspendedSummary
    }
    if revoked.contains(where: { $0.kind == .signIn }) {
      return RevocationNoticeMessage.signInSummary
    }
    return RevocationNoticeMessage.appsSummary
  }

  private static func sentences(
    about names: [String],
    naming sentenceForName: (String) -> Message,
    counting sentenceForCount: (Int) -> Message
  ) -> [Message] {
    if names.count > mostNamesOfOneKind {
      return [sentenceForCount(names.count)]
    }
    return names.map(sentenceForName)
  }
}
