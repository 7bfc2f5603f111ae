/// Why a touch alone does not unlock a locker that fingerkey listens beside.
package enum LockScreenMessage {
  package static func fingerIsNotOffered(service: String) -> Message {
    Message(
      "lock-screen.finger-is-not-offered",
      "The settings do not offer the finger in {service}; an administrator can add it to empty-password-services.",
      ["service": service])
  }

  package static func stackIsNotSetUp(service: String) -> Message {
    Message(
      "lock-screen.stack-is-not-set-up",
      "The PAM stack of {service} does not use fingerkey; run `sudo fingerkey setup`.",
      ["service": service])
  }

  package static func stackIsTooLong(service: String) -> Message {
    Message(
      "lock-screen.stack-is-too-long",
      "The PAM stack of {service} has too many modules to examine; press Enter at the lock screen, and then touch.",
      ["service": service])
  }

  package static func fingerIsNotEnough(service: String) -> Message {
    Message(
      "lock-screen.finger-is-not-enough",
      "The PAM stack of {service} does not take a finger in place of the password; run `fingerkey doctor`.",
      ["service": service])
  }

  package static func stackHasAnotherCheck(service: String, rule: String) -> Message {
    Message(
      "lock-screen.stack-has-another-check",
      """
      The PAM stack of {service} also checks {rule}, which only the locker itself can run; press Enter at the lock \
      screen, and then touch.
      """,
      ["service": service, "rule": rule])
  }

  package static let stacksAreUnreadable: Message = Message(
    "lock-screen.stacks-are-unreadable",
    "A PAM file cannot be read, and it may ask for more than a finger; run `fingerkey doctor` to see which one.")
}
