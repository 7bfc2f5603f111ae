extension Credential {
  /// Whether this is the credential of `otherAccount`. It compares bytes, as the service does.
  func belongs(to otherAccount: String) -> Bool {
    guard let account else { return false }
    return account.utf8.elementsEqual(otherAccount.utf8)
  }
}
