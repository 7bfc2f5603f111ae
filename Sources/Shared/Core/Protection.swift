/// Where the key that seals a secret is kept.
public enum Protection: String, Sendable {
  /// The key is derived from a file that only root can read, together with the machine id.
  case hostKey = "host-key"
  /// The key is sealed to this machine's TPM.
  case tpm
}
