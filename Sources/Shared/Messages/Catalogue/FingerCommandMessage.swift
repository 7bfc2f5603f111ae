/// What `fingerkey` says in the commands `readers`, `list`, `enroll`, `delete` and `verify`.
package enum FingerCommandMessage {
  // MARK: Lists

  package static let readerHeading: Message = Message(
    "finger-command.reader-heading",
    "READER")

  package static let scanHeading: Message = Message(
    "finger-command.scan-heading",
    "SCAN")

  package static let fingerHeading: Message = Message(
    "finger-command.finger-heading",
    "FINGER")

  package static let pressScan: Message = Message(
    "finger-command.press-scan",
    "press")

  package static let swipeScan: Message = Message(
    "finger-command.swipe-scan",
    "swipe")

  package static let nothingEnrolled: Message = Message(
    "finger-command.nothing-enrolled",
    "No finger is enrolled; add one with `fingerkey enroll`.")

  package static let watchingReaders: Message = Message(
    "finger-command.watching-readers",
    "Watching the readers; press Ctrl-C to stop.")

  package static let readerPresent: Message = Message(
    "finger-command.reader-present",
    "present")

  package static let readerAdded: Message = Message(
    "finger-command.reader-added",
    "added")

  package static let readerRemoved: Message = Message(
    "finger-command.reader-removed",
    "removed")

  // MARK: What a change to the fingers revokes

  package static let changeRevokes: Message = Message(
    "finger-command.change-revokes",
    "Any change to the fingers revokes:")

  package static let revokesSignIn: Message = Message(
    "finger-command.revokes-sign-in",
    "fingerprint sign-in, until `fingerkey enable` is run again")

  package static func revokesToken(app: String) -> Message {
    Message(
      "finger-command.revokes-token",
      "the token of {app}, which will be erased",
      ["app": app])
  }

  package static func revokesKey(app: String) -> Message {
    Message(
      "finger-command.revokes-key",
      "the key of {app}, which will be erased",
      ["app": app])
  }

  package static let revocationsUnknown: Message = Message(
    "finger-command.revocations-unknown",
    "If sign-in is on or tokens are stored, this revokes them. The service could not be asked.")

  // MARK: Enrolling

  package static func enrolling(finger: String, user: String, reader: String) -> Message {
    Message(
      "finger-command.enrolling",
      "Enrolling the {finger} of {user} on {reader}.",
      ["finger": finger, "user": user, "reader": reader])
  }

  package static let howToChooseReader: Message = Message(
    "finger-command.how-to-choose-reader",
    "For another reader, use --reader; `fingerkey readers` lists them.")

  package static let everyFingerEnrolled: Message = Message(
    "finger-command.every-finger-enrolled",
    "Every finger is enrolled; name the one to replace.")

  package static let oldPrintWillBeDeleted: Message = Message(
    "finger-command.old-print-will-be-deleted",
    "It is already enrolled. The old print is deleted before the first touch, even if you stop.")

  package static let confirmReplacing: Message = Message(
    "finger-command.confirm-replacing",
    "Replace it?")

  package static let confirmEnrolling: Message = Message(
    "finger-command.confirm-enrolling",
    "Go on?")

  package static let swipeAdvice: Message = Message(
    "finger-command.swipe-advice",
    "Keep it flat, at an even pace.")

  package static let pressAdvice: Message = Message(
    "finger-command.press-advice",
    "Shift it a little each time.")

  package static func oldPrintIsGone(finger: String) -> Message {
    Message(
      "finger-command.old-print-is-gone",
      "The old print is gone; run `fingerkey enroll {finger}` to have one again.",
      ["finger": finger])
  }

  package static func enrolled(finger: String) -> Message {
    Message(
      "finger-command.enrolled",
      "Enrolled the {finger}.",
      ["finger": finger])
  }

  package static let offerToEnable: Message = Message(
    "finger-command.offer-to-enable",
    "Turn fingerprint sign-in on now?")

  package static let enableNext: Message = Message(
    "finger-command.enable-next",
    "Run `fingerkey enable` to sign in with it.")

  // MARK: Deleting

  package static let nothingToDelete: Message = Message(
    "finger-command.nothing-to-delete",
    "No finger is enrolled, so there is nothing to delete.")

  package static func fingerNotEnrolled(finger: String) -> Message {
    Message(
      "finger-command.finger-not-enrolled",
      "The {finger} is not enrolled; `fingerkey list` shows what is.",
      ["finger": finger])
  }

  package static func confirmDeleting(fingers: String) -> Message {
    Message(
      "finger-command.confirm-deleting",
      "Delete {fingers}?",
      ["fingers": fingers])
  }

  package static func deletedFinger(finger: String, reader: String) -> Message {
    Message(
      "finger-command.deleted-finger",
      "Deleted the {finger} from {reader}.",
      ["finger": finger, "reader": reader])
  }

  package static func deletedPrint(name: String, reader: String) -> Message {
    Message(
      "finger-command.deleted-print",
      "Deleted the print {name} from {reader}.",
      ["name": name, "reader": reader])
  }

  // MARK: Verifying

  package static func usingReader(reader: String) -> Message {
    Message(
      "finger-command.using-reader",
      "Using {reader}; for another reader, use --reader.",
      ["reader": reader])
  }

  package static let matched: Message = Message(
    "finger-command.matched",
    "The finger matched.")

  package static let didNotMatch: Message = Message(
    "finger-command.did-not-match",
    "The finger did not match; try again, or enroll it afresh if that goes on.")
}
