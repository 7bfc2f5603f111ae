internal import CFingerKeyLocale

/// Translates with gettext, into the language of the process's locale. The service never sets one, and stays English.
package enum Translation {
  private static let isBound: Bool = {
    unsafe bindtextdomain(TextDomain.name, TextDomain.folder)
    unsafe bind_textdomain_codeset(TextDomain.name, TextDomain.encoding)
    return true
  }()

  /// Takes the language and the character set from the environment. Only a program's `main` may call this.
  package static func useLocaleOfUser() {
    unsafe setlocale(LC_MESSAGES, "")
    unsafe setlocale(LC_CTYPE, "")
  }

  /// The message's template in the user's language, or nil if there is no translation.
  static func template(of message: Message) -> String? {
    _ = isBound
    let key = message.id + TextDomain.contextEnd + (message.singular ?? message.template)
    let count = message.arguments["count"].flatMap { UInt($0) } ?? 1
    // SAFETY: without a translation, gettext returns its argument. So the result is copied while that still exists.
    let translated: String? = unsafe key.withCString { key in
      let isCounted = message.singular != nil
      let found = unsafe isCounted ? dngettext(TextDomain.name, key, key, count) : dgettext(TextDomain.name, key)
      return unsafe found.map { unsafe String(cString: $0) }
    }
    return translated == key ? nil : translated
  }
}

extension StringProtocol {
  /// How many columns of a terminal the text takes. A character that the locale does not know takes one.
  package var terminalWidth: Int {
    var width = 0
    for scalar in unicodeScalars {
      let columns = wcwidth(wchar_t(scalar.value))
      width += columns < 0 ? 1 : Int(columns)
    }
    return width
  }
}
