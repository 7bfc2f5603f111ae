/// What fprintd and a reader report.
package enum ReaderMessage {
  // MARK: Errors

  package static let unavailable: Message = Message(
    "reader.unavailable",
    "fprintd is not installed or cannot start; install it, or see `systemctl status fprintd`.")

  package static let untrusted: Message = Message(
    "reader.untrusted",
    "The program that answers as fprintd does not run as root; check what is installed.")

  package static let stopped: Message = Message(
    "reader.stopped",
    "fprintd stopped or does not answer; try again.")

  package static let fprintdFrozen: Message = Message(
    "reader.fprintd-frozen",
    "fprintd is running but does not answer; use your password, and run `sudo systemctl restart fprintd`.")

  package static let polkitdFrozen: Message = Message(
    "reader.polkitd-frozen",
    "polkitd is running but does not answer; use your password, and run `sudo systemctl restart polkit`.")

  package static let permissionDenied: Message = Message(
    "reader.permission-denied",
    "polkit did not allow it; use a local, active session and give your password when asked.")

  package static let invalidUser: Message = Message(
    "reader.invalid-user",
    "That is not a user name; check its spelling.")

  package static let noReader: Message = Message(
    "reader.no-reader",
    "No fingerprint reader was found; plug one in, or run `fingerkey doctor`.")

  package static let busy: Message = Message(
    "reader.busy",
    "Another program is using the reader; close its prompt, then try again.")

  package static let notEnrolled: Message = Message(
    "reader.not-enrolled",
    "No such finger is enrolled on this reader; add one with `fingerkey enroll`.")

  package static let alreadyEnrolled: Message = Message(
    "reader.already-enrolled",
    "That finger is already enrolled; choose another, or replace it.")

  package static let duplicate: Message = Message(
    "reader.duplicate",
    "This finger is already enrolled, under another name or user; delete that print, or use another.")

  package static let storageFull: Message = Message(
    "reader.storage-full",
    "The reader has no room for another print; delete one, then try again.")

  package static let enrollFailed: Message = Message(
    "reader.enroll-failed",
    "The reader could not enroll the finger; clean it, then try again.")

  package static let notDeleted: Message = Message(
    "reader.not-deleted",
    "fprintd could not delete the print; see `journalctl -u fprintd`.")

  package static let notDeletedFromReader: Message = Message(
    "reader.not-deleted-from-reader",
    "The print is gone, but the reader kept its template; try again if it fills up.")

  package static let disconnected: Message = Message(
    "reader.disconnected",
    "The reader was disconnected or is too hot; plug it in or let it rest, then try again.")

  package static let readerFault: Message = Message(
    "reader.reader-fault",
    "The reader reported a fault; try again, and run `fingerkey doctor` if it goes on.")

  package static let slept: Message = Message(
    "reader.slept",
    "The machine went to sleep; try again.")

  package static let timedOut: Message = Message(
    "reader.timed-out",
    "No finger came in time; try again.")

  package static let cancelled: Message = Message(
    "reader.cancelled",
    "Cancelled.")

  // MARK: Scans that could not be used

  package static let tryAgain: Message = Message(
    "reader.try-again",
    "The reader could not read that; try again.")

  package static let swipeTooShort: Message = Message(
    "reader.swipe-too-short",
    "That swipe was too short; try again.")

  package static let notCentered: Message = Message(
    "reader.not-centered",
    "Your finger was not centred; try again.")

  package static let liftAndRetry: Message = Message(
    "reader.lift-and-retry",
    "Lift your finger, then try again.")

  package static let tooFast: Message = Message(
    "reader.too-fast",
    "That was too fast; try again.")

  // MARK: Instructions

  package static let touch: Message = Message(
    "reader.touch",
    "Touch the fingerprint reader.")

  package static let swipe: Message = Message(
    "reader.swipe",
    "Swipe your finger across the reader.")

  package static let touchWithEnrolledFinger: Message = Message(
    "reader.touch-with-enrolled-finger",
    "Touch the reader with an enrolled finger.")

  package static let swipeEnrolledFinger: Message = Message(
    "reader.swipe-enrolled-finger",
    "Swipe an enrolled finger across the reader.")

  package static let touchAgain: Message = Message(
    "reader.touch-again",
    "Lift your finger, then touch again.")

  package static let swipeAgain: Message = Message(
    "reader.swipe-again",
    "Swipe again.")

  package static func miss(count: Int) -> Message {
    Message(
      "reader.miss",
      one: "That finger did not match; {count} try left.",
      other: "That finger did not match; {count} tries left.",
      count: count)
  }

  // MARK: Names

  package static let unnamedReader: Message = Message(
    "reader.unnamed-reader",
    "Fingerprint reader")
}
