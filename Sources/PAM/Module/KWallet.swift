/// pam_kwallet5 asks for the password itself when no module above it has one. That would be a second prompt after a
/// match, and in KDE's finger-only stack a question that nobody can answer.
///
/// It does nothing while its variable is set, which tells it that it has run already. An empty password would stop it
/// too, but other modules might make a keyring with that.
enum KWallet {
  private static let variable: String = "PAM_KWALLET5_LOGIN"

  static func preventQuestion(in pam: PAMHandle) {
    if pam.hasVariable(variable) { return }
    // The value is the path of the socket through which a session gets its wallet.
    pam.state.hasSetKWalletVariable = pam.putVariable(variable + "=/dev/null")
  }

  /// Keeps the variable out of the session's environment, and out of the next try.
  static func removeVariable(in pam: PAMHandle) {
    guard pam.state.hasSetKWalletVariable else { return }
    pam.state.hasSetKWalletVariable = false
    _ = pam.putVariable(variable)
  }
}
