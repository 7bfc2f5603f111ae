import CFingerKeyPAMModule

/// Translates into the language that the host has chosen. The module never sets a locale: that is the host's.
enum HostLanguage {
  /// gettext puts each name in `LANGUAGE` into the path of a catalogue, and checks it only in a setuid program.
  private static var mayLeaveFolder: Bool {
    let names = Bytes(cString: getenv("LANGUAGE")).split(separator: UInt8(ascii: ":"))
    return names.contains { $0.contains(UInt8(ascii: "/")) || $0.first == UInt8(ascii: ".") }
  }

  /// The translation of one of our own templates, or nil if there is none.
  ///
  /// - Parameters:
  ///   - english: The template. For a message that depends on a number, it is the one for one.
  ///   - count: That number.
  static func template(id: Bytes, english: Bytes, count: UInt32? = nil) -> Bytes? {
    if mayLeaveFolder { return nil }
    bindtextdomain(TextDomain.name, TextDomain.folder)
    // With this, gettext needs no converter, and ignores `OUTPUT_CHARSET`.
    bind_textdomain_codeset(TextDomain.name, TextDomain.encoding)

    var key = id
    key += TextDomain.contextEnd.utf8
    key += english
    // SAFETY: without a translation, gettext returns its argument. So the result is copied while that still exists.
    let translated = key.cString.withUnsafeBufferPointer { key in
      guard let count else { return Bytes(cString: dgettext(TextDomain.name, key.baseAddress)) }
      return Bytes(cString: dngettext(TextDomain.name, key.baseAddress, key.baseAddress, UInt(count)))
    }
    return translated == key ? nil : translated
  }

  /// A text of another program, as that program would show it.
  static func text(_ english: String, of domain: String) -> Bytes {
    if mayLeaveFolder { return Bytes(english.utf8) }
    return english.withCString { Bytes(cString: dgettext(domain, $0)) }
  }
}

extension ModuleMessage {
  /// The text to show.
  func bytes() -> Bytes {
    let english = Bytes(template.utf8)
    return HostLanguage.template(id: Bytes(id.utf8), english: english) ?? english
  }
}
