/// The help for each command of `fingerkey`. A summary has no full stop.
package enum CommandHelpMessage {
  // MARK: Summaries

  package static let status: Message = Message(
    "command-help.status",
    "Show what is on, what is blocked, and the next step")

  package static let readers: Message = Message(
    "command-help.readers",
    "List the fingerprint readers")

  package static let enroll: Message = Message(
    "command-help.enroll",
    "Add a finger")

  package static let list: Message = Message(
    "command-help.list",
    "List the enrolled fingers")

  package static let delete: Message = Message(
    "command-help.delete",
    "Delete fingers, or every one with --all")

  package static let verify: Message = Message(
    "command-help.verify",
    "Try a touch")

  package static let enable: Message = Message(
    "command-help.enable",
    "Turn fingerprint sign-in on")

  package static let disable: Message = Message(
    "command-help.disable",
    "Turn fingerprint sign-in off")

  package static let lock: Message = Message(
    "command-help.lock",
    "Refuse the finger until the password is given")

  package static let lockScreen: Message = Message(
    "command-help.lock-screen",
    "Run a screen locker, and unlock it on a touch")

  package static let unlock: Message = Message(
    "command-help.unlock",
    "Lift a pause or a lock-out with the password")

  package static let tokenStore: Message = Message(
    "command-help.token-store",
    "Store the secret on standard input, after a touch")

  package static let tokenGet: Message = Message(
    "command-help.token-get",
    "Write the secret to standard output, after a touch")

  package static let tokenRefresh: Message = Message(
    "command-help.token-refresh",
    "Replace the secret with what COMMAND makes of it")

  package static let tokenDelete: Message = Message(
    "command-help.token-delete",
    "Erase a token, without a touch")

  package static let tokenList: Message = Message(
    "command-help.token-list",
    "List the tokens, without their secrets")

  package static let keyCreate: Message = Message(
    "command-help.key-create",
    "Make a key pair, after a touch")

  package static let keyPublic: Message = Message(
    "command-help.key-public",
    "Show the public key as PEM, or as a JWK with --json")

  package static let keySign: Message = Message(
    "command-help.key-sign",
    "Sign the challenge on standard input, after a touch")

  package static let keyDelete: Message = Message(
    "command-help.key-delete",
    "Erase a key, without a touch")

  package static let keyList: Message = Message(
    "command-help.key-list",
    "List the keys")

  package static let log: Message = Message(
    "command-help.log",
    "Show the latest attempts and changes")

  package static let stats: Message = Message(
    "command-help.stats",
    "Show how well the finger worked in the last 30 days")

  package static let doctor: Message = Message(
    "command-help.doctor",
    "Find out why the finger does not work")

  package static let setup: Message = Message(
    "command-help.setup",
    "Set up the finger for sudo, login and lock screen")

  package static let revoke: Message = Message(
    "command-help.revoke",
    "Erase a user's sign-in, tokens, keys and passkeys (root)")

  // MARK: Details

  package static let changesRevoke: Message = Message(
    "command-help.changes-revoke",
    """
    Any change to the fingers revokes sign-in, erases ordinary tokens and keys, and suspends the finger for lasting \
    tokens, SSH keys and passkeys. They are listed first.
    """)

  package static let passwordSource: Message = Message(
    "command-help.password-source",
    "The password is read from the terminal, or from standard input if that is piped.")

  package static let enrollDetails: Message = Message(
    "command-help.enroll-details",
    "Without FINGER, it takes the first one that is not enrolled yet, starting with the right index finger.")

  package static let verifyDetails: Message = Message(
    "command-help.verify-details",
    "A miss counts as it does at any prompt, and the sign-in rules apply once sign-in is enabled.")

  package static let enableDetails: Message = Message(
    "command-help.enable-details",
    "It shows the fingers that it will trust, then needs the account password and a touch.")

  package static let disableDetails: Message = Message(
    "command-help.disable-details",
    "It needs the account password. Fingers and tokens stay.")

  package static let unlockDetails: Message = Message(
    "command-help.unlock-details",
    "It undoes no revocation or suspension; `fingerkey enable` and `fingerkey trust` do.")

  package static let tokenStoreDetails: Message = Message(
    "command-help.token-store-details",
    "The secret is kept byte for byte, up to 64 KiB. If it is refused, the app's earlier token stays.")

  package static let tokenGetDetails: Message = Message(
    "command-help.token-get-details",
    "With --json it gives the secret in base64, with its account and context.")

  package static let lockScreenDetails: Message = Message(
    "command-help.lock-screen-details",
    """
    LOCKER is swaylock, hyprlock, gtklock or i3lock, followed by its own arguments. The password works as before. If \
    the locker would go to the background, this command returns once the screen is locked; otherwise it exits with \
    the locker's status. If it fails or is killed, the screen stays locked.
    """)

  package static let tokenRefreshDetails: Message = Message(
    "command-help.token-refresh-details",
    """
    After one touch, COMMAND gets the old secret on standard input and has five minutes to print the new one. If it \
    fails or prints nothing, the old token stays.
    """)

  package static let keyCreateDetails: Message = Message(
    "command-help.key-create-details",
    "It is made in the TPM where there is one, and ends after 7 days without use unless --expires is never.")

  package static let keySignDetails: Message = Message(
    "command-help.key-sign-details",
    "It prints an ES256 JWS. The challenge is text of up to 4 KiB. One trailing newline is removed.")

  package static let doctorDetails: Message = Message(
    "command-help.doctor-details",
    "It needs no root and changes nothing. It exits with 1 if it finds a problem.")

  package static let setupDetails: Message = Message(
    "command-help.setup-details",
    "It shows the changes to PAM and asks first. It takes pam_fprintd out, and passwords work as before.")
}
