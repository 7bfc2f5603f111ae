import FingerKeyCore

extension Secret {
  /// Whether the secret is empty or a single newline. `echo` prints a single newline for a variable that is not set.
  var isBlank: Bool {
    if isEmpty { return true }
    return withBytes { $0.elementsEqual("\n".utf8) }
  }
}
