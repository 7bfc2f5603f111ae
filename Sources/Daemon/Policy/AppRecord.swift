/// What an app stores between runs without any credential. No security decision depends on it.
package struct AppRecord: Equatable, Sendable {
  /// The app account that was used last.
  package var lastAccount: String?
  /// Whether the user has declined the app's offer to use the finger.
  package var isDeclined: Bool

  package init(
    lastAccount: String? = nil,
    isDeclined: Bool = false
  ) {
    self.lastAccount = lastAccount
    self.isDeclined = isDeclined
  }
}
