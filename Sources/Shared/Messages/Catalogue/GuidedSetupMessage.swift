/// What `fingerkey setup` says when a user runs it without root.
package enum GuidedSetupMessage {
  package static let runSetup: Message = Message(
    "guided-setup.run-setup",
    "Run `fingerkey setup`, which leads you through every step.")

  package static let runSetupAsFix: Message = Message(
    "guided-setup.run-setup-as-fix",
    "Run `fingerkey setup`.")

  package static let helpAsOneself: Message = Message(
    "guided-setup.help-as-oneself",
    """
    Run it as yourself. It checks the reader, adds the finger to sudo, the login and the lock screen, enrolls a \
    finger, turns sign-in on, and tests it. It skips what is done, so you can stop it and run it again.
    """)

  package static let helpAsRoot: Message = Message(
    "guided-setup.help-as-root",
    "As root, it only changes PAM. `--dry-run` and `--undo` need root.")

  package static func introduction(user: String) -> Message {
    Message(
      "guided-setup.introduction",
      "This sets up fingerprint sign-in for {user}. You can stop with Ctrl-C, and run it again later.",
      ["user": user])
  }

  package static func readerFound(reader: String) -> Message {
    Message(
      "guided-setup.reader-found",
      "The reader is {reader}.",
      ["reader": reader])
  }

  package static let sudoWillAsk: Message = Message(
    "guided-setup.sudo-will-ask",
    "The system's sign-in rules (PAM) have to change, so sudo asks for your password. You see the changes first.")

  package static let needsAdministrator: Message = Message(
    "guided-setup.needs-administrator",
    """
    The system's sign-in rules (PAM) have to change, which needs the password of an administrator. You see the \
    changes first.
    """)

  package static let offerPolkit: Message = Message(
    "guided-setup.offer-polkit",
    "Can you give that password?")

  package static func programIsUnprotected(path: String) -> Message {
    Message(
      "guided-setup.program-is-unprotected",
      """
      Setup does not run {path} as root, because another user could replace it. Let only root write to it and to \
      the folders above it, and try again.
      """,
      ["path": path])
  }

  package static let goesOnWithoutRoot: Message = Message(
    "guided-setup.goes-on-without-root",
    "PAM stays as it is. The other steps need no administrator.")

  package static let askAdministrator: Message = Message(
    "guided-setup.ask-administrator",
    """
    Ask an administrator to run `sudo fingerkey setup`, or `fingerkey setup` as root. Until then sudo, the login \
    and the lock screen do not ask for a finger.
    """)

  package static let alreadyEnrolled: Message = Message(
    "guided-setup.already-enrolled",
    "A finger is already enrolled.")

  package static let alreadyOn: Message = Message(
    "guided-setup.already-on",
    "Fingerprint sign-in is already on.")

  package static let willTurnOn: Message = Message(
    "guided-setup.will-turn-on",
    "Turning sign-in on takes your password, and then a touch.")

  package static let willUnlock: Message = Message(
    "guided-setup.will-unlock",
    "The finger is blocked until you give your password.")

  package static func willTest(command: String) -> Message {
    Message(
      "guided-setup.will-test",
      "The last step is a test with `{command}`. Touch the reader, and do not type your password.",
      ["command": command])
  }

  package static let testFailed: Message = Message(
    "guided-setup.test-failed",
    "The test did not pass by a touch; run `fingerkey doctor` to find out why.")

  package static let done: Message = Message(
    "guided-setup.done",
    "Setup is complete, and the test has passed. Your finger now signs you in.")

  package static let testPassed: Message = Message(
    "guided-setup.test-passed",
    "The test has passed.")

  package static let onlySuPassed: Message = Message(
    "guided-setup.only-su-passed",
    """
    The test has passed with su, but sudo did not let you in by a touch. If it should, run `fingerkey doctor` to \
    find out why.
    """)

  package static let pamNeedsAttention: Message = Message(
    "guided-setup.pam-needs-attention",
    "Some of the sign-in rules (PAM) need attention; run `fingerkey doctor` to see which.")

  package static let firstLogin: Message = Message(
    "guided-setup.first-login",
    "The first login after the computer starts may still need your password, which opens your keyring.")

  package static let runAgain: Message = Message(
    "guided-setup.run-again",
    "Run `fingerkey setup` again to go on from here.")

  package static let unknownInvoker: Message = Message(
    "guided-setup.unknown-invoker",
    "It is not known whose finger to enroll; run `fingerkey setup` as yourself.")
}
