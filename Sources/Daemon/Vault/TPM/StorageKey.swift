/// The key in the TPM that wraps our objects.
enum StorageKey {
  /// The TPM derives it again from its seed for each connection.
  /// That works only while the owner hierarchy has no password.
  case derived
  /// The standard key at 0x81000001, which systemd and Windows create and which everyone may use.
  case persistent
}
