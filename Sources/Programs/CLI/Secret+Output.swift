import FingerKeyCore

extension Secret {
  /// Whether it is empty or a lone newline, which is what `echo` makes of an unset variable.
  var isBlank: Bool { isEmpty || withBytes { $0.elementsEqual("\n".utf8) } }
}
