import FingerKeyMessages

/// Why the settings cannot be used.
///
/// The finger is then turned off, because a mistake must never fall back to a weaker default.
package struct SettingsError: Error, Equatable, Sendable {
  package let detail: Message

  package var message: String { detail.text }
}
