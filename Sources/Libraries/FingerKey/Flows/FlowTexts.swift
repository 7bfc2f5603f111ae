import FingerKeyMessages

/// The texts of a flow. Replace any of them to translate or reword it.
public struct FlowTexts: Equatable, Sendable {
  /// Shown after a finger that did not match, while tries are left.
  public var miss: String = FlowMessage.miss.text
  /// The label of the button that ends a prompt.
  public var passwordButton: String = FlowMessage.passwordButton.text
  /// Shown above the password field after too many failed scans, a time-out or a fault.
  public var fallback: String = FlowMessage.fallback.text
  /// Shown when the credential was revoked and no finger is enrolled any more.
  public var noFingerLeft: String = FlowMessage.noFingerLeft.text
  /// Shown when the reader, the service or a required TPM is missing.
  public var noReader: String = FlowMessage.noReader.text

  /// Creates the default English texts.
  public init() {}
}
