/// The command table. The parser and the help are made from it. The raw value is what the user types.
package enum Command: String, CaseIterable, Sendable {
  case status, readers, enroll, list, delete, verify, enable, disable, lock, unlock
  case tokenStore = "token store"
  case tokenGet = "token get"
  case tokenRefresh = "token refresh"
  case tokenDelete = "token delete"
  case tokenList = "token list"
  case keyCreate = "key create"
  case keyPublic = "key public"
  case keySign = "key sign"
  case keyDelete = "key delete"
  case keyList = "key list"
  case log, stats, doctor, setup, revoke

  package var words: [String] { rawValue.split(separator: " ").map(String.init) }

  package var syntax: Syntax {
    switch self {
    case .status:
      Syntax(.signIn, "Show what is on, what is blocked, and the next step", options: [.user])
    case .readers:
      Syntax(.fingers, "List the fingerprint readers", options: [.watch])
    case .enroll:
      Syntax(
        .fingers, "Add a finger", operands: .optionalFinger, options: [.replace, .reader, .timeout, .user],
        details: """
          Without FINGER, it takes the first one that is not enrolled yet, starting with the right index finger. \
          Any change to the fingers revokes sign-in and every token and key; they are listed first.
          """)
    case .list:
      Syntax(.fingers, "List the enrolled fingers", options: [.reader, .user])
    case .delete:
      Syntax(
        .fingers, "Delete fingers, or every one with --all", operands: .fingers, options: [.all, .reader, .user],
        details: "Any change to the fingers revokes sign-in and every token and key; they are listed first.")
    case .verify:
      Syntax(
        .fingers, "Try a touch", options: [.direct] + CommandOption.touch,
        details: "A miss counts as it does at any prompt, and the sign-in rules apply once sign-in is enabled.")
    case .enable:
      Syntax(
        .signIn, "Turn fingerprint sign-in on", options: CommandOption.touch,
        details: "It shows the fingers that it will trust, then needs the account password and a touch. " + Self.piped)
    case .disable:
      Syntax(
        .signIn, "Turn fingerprint sign-in off", options: [.user],
        details: "It needs the account password. Fingers and tokens stay. " + Self.piped)
    case .lock:
      Syntax(.signIn, "Refuse the finger until the password is given", options: [.user])
    case .unlock:
      Syntax(
        .signIn, "Lift a pause or a lock-out with the password", options: [.user],
        details: "It undoes no revocation; `fingerkey enable` does. " + Self.piped)
    case .tokenStore:
      Syntax(
        .tokens, "Store the secret on standard input, after a touch", operands: .app,
        options: [.account, .context, .expires, .requireHardware] + CommandOption.touch,
        details: "The secret is kept byte for byte, up to 64 KiB. If it is refused, the app's earlier token stays.")
    case .tokenGet:
      Syntax(
        .tokens, "Write the secret to standard output, after a touch", operands: .app,
        options: [.account] + CommandOption.touch,
        details: "With --json it gives the secret in base64, with its account and context.")
    case .tokenRefresh:
      Syntax(
        .tokens, "Replace the secret with what COMMAND makes of it", operands: .appAndProgram,
        options: [.account] + CommandOption.touch,
        details: """
          After one touch, COMMAND gets the old secret on standard input and has five minutes to print the new one. \
          If it fails or prints nothing, the old token stays.
          """)
    case .tokenDelete:
      Syntax(.tokens, "Erase a token, without a touch", operands: .app, options: [.user])
    case .tokenList:
      Syntax(.tokens, "List the tokens, without their secrets", options: [.user])
    case .keyCreate:
      Syntax(
        .keys, "Make a key pair, after a touch", operands: .app,
        options: [.account, .expires, .requireHardware] + CommandOption.touch,
        details:
          "It is made in the TPM where there is one, and ends after 7 days without use unless --expires is never.")
    case .keyPublic:
      Syntax(.keys, "Show the public key as PEM, or as a JWK with --json", operands: .app, options: [.user])
    case .keySign:
      Syntax(
        .keys, "Sign the challenge on standard input, after a touch", operands: .app,
        options: [.action, .account] + CommandOption.touch,
        details: "It prints an ES256 JWS. The challenge is text of up to 4 KiB, less one line end at its end.")
    case .keyDelete:
      Syntax(.keys, "Erase a key, without a touch", operands: .app, options: [.user])
    case .keyList:
      Syntax(.keys, "List the keys", options: [.user])
    case .log:
      Syntax(.upkeep, "Show the latest attempts and changes", options: [.limit, .user])
    case .stats:
      Syntax(.upkeep, "Show how well the finger worked in the last 30 days", options: [.user])
    case .doctor:
      Syntax(
        .upkeep, "Find out why the finger does not work", options: [.user],
        details: "It needs no root and changes nothing. It exits with 1 if it finds a problem.")
    case .setup:
      Syntax(
        .upkeep, "Add the finger to sudo, login and lock screen (as root)", options: [.dryRun, .undo],
        details: "It shows the changes to PAM and asks first. It takes pam_fprintd out, and passwords work as before.")
    case .revoke:
      Syntax(.upkeep, "Erase a user's sign-in, tokens and keys (as root)", options: [.user], required: [.user])
    }
  }

  private static let piped: String = "The password is read from the terminal, or from standard input if that is piped."
}
