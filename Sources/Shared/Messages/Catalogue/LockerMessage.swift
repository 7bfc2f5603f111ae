/// What `fingerkey lock-screen` and `fingerkey doctor` say about a locker.
package enum LockerMessage {
  // MARK: Running a locker

  package static let notListening: Message = Message(
    "locker.not-listening",
    "A touch alone does not unlock this screen.")

  package static let notListeningYet: Message = Message(
    "locker.not-listening-yet",
    "A touch alone does not unlock this screen for now.")

  package static func unknownLocker(program: String, known: String) -> Message {
    Message(
      "locker.unknown",
      "fingerkey knows no way to unlock {program}; use one of {known}.",
      ["program": program, "known": known])
  }

  package static let argumentIsNotUTF8: Message = Message(
    "locker.argument-is-not-utf8",
    "One of the locker's arguments is not valid UTF-8; rename the file that it names.")

  package static func cannotAttend(error: String) -> Message {
    Message(
      "locker.cannot-attend",
      "fingerkey cannot watch the locker ({error}); press Enter at the lock screen, and then touch.",
      ["error": error])
  }

  package static func noEvidenceOfLock(program: String) -> Message {
    Message(
      "locker.no-evidence-of-lock",
      "{program} has not shown that it locked the screen; if it is a script, start the real locker in it with exec.",
      ["program": program])
  }

  package static func notRun(program: String, error: String) -> Message {
    Message(
      "locker.not-run",
      "The screen is not locked, because {program} cannot be run ({error}); check that it is installed.",
      ["program": program, "error": error])
  }

  package static func hintNotSet(error: String) -> Message {
    Message(
      "locker.hint-not-set",
      "logind was not told that the screen is locked ({error}); run the command in your desktop session.",
      ["error": error])
  }

  // MARK: hyprlock's configuration

  package static func configIsUnreadable(path: String, error: String) -> Message {
    Message(
      "locker.config-is-unreadable",
      "hyprlock's configuration {path} cannot be read ({error}).",
      ["path": path, "error": error])
  }

  package static func configIsTooLarge(path: String) -> Message {
    Message(
      "locker.config-is-too-large",
      "hyprlock's configuration is too large or too deeply nested to examine, at {path}.",
      ["path": path])
  }

  package static let checkConfigYourself: Message = Message(
    "locker.check-config-yourself",
    "Make sure that it does not turn on auth:fingerprint:enabled.")

  package static func usesOwnFingerprint(option: String, path: String, line: Int) -> Message {
    Message(
      "locker.uses-own-fingerprint",
      """
      hyprlock uses the reader itself ({option} in {path}, line {line}), so a finger unlocks it even during a \
      lock-out or after the fingers have changed.
      """,
      ["option": option, "path": path, "line": line])
  }

  package static let turnOwnFingerprintOff: Message = Message(
    "locker.turn-own-fingerprint-off",
    "Remove that line, and lock with `fingerkey lock-screen -- hyprlock`.")
}
