// The PAM module compiles this file too, so it must be valid Embedded Swift.

/// Where gettext finds the translations.
enum TextDomain {
  static let name: String = "fingerkey"
  /// It does not follow the installation's prefix, and no variable changes it.
  static let folder: String = "/usr/share/locale"
  static let encoding: String = "UTF-8"
  /// gettext's key for a message is its context, this character, and its English text. The context is the id.
  static let contextEnd: String = "\u{4}"
}
