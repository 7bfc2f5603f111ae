/// What `fingerkey doctor` finds. The advice for each finding is in `DoctorFixMessage`.
package enum DoctorMessage {
  // MARK: The frame of the report

  package static let okLabel: Message = Message(
    "doctor.ok-label",
    "ok")

  package static let warningLabel: Message = Message(
    "doctor.warning-label",
    "warning")

  package static let problemLabel: Message = Message(
    "doctor.problem-label",
    "problem")

  package static let fixLabel: Message = Message(
    "doctor.fix-label",
    "Fix:")

  package static let noProblems: Message = Message(
    "doctor.no-problems",
    "No problems found.")

  package static func problemsFound(count: Int) -> Message {
    Message(
      "doctor.problems-found",
      one: "{count} problem found. Start at the top.",
      other: "{count} problems found. Start at the top.",
      count: count)
  }

  // MARK: fprintd

  package static let fprintdAnswers: Message = Message(
    "doctor.fprintd-answers",
    "fprintd answers.")

  package static let openFprintd: Message = Message(
    "doctor.open-fprintd",
    "open-fprintd stands in for fprintd. It lets any program report a match, so it is refused.")

  package static let fprintdFrozen: Message = Message(
    "doctor.fprintd-frozen",
    "fprintd is running but does not answer.")

  package static let polkitdFrozen: Message = Message(
    "doctor.polkitd-frozen",
    "polkitd is running but does not answer.")

  package static let fprintdMissing: Message = Message(
    "doctor.fprintd-missing",
    "fprintd is not installed.")

  package static let fprintdUntrusted: Message = Message(
    "doctor.fprintd-untrusted",
    "The program that answers as fprintd does not run as root.")

  package static let fprintdDown: Message = Message(
    "doctor.fprintd-down",
    "fprintd does not start, or does not answer.")

  // MARK: Readers and prints

  package static let noReader: Message = Message(
    "doctor.no-reader",
    "fprintd has no reader, and no USB device looks like one.")

  package static func noDriver(id: String) -> Message {
    Message(
      "doctor.no-driver",
      "USB device {id} looks like a fingerprint reader, but fprintd has no driver for it.",
      ["id": id])
  }

  package static func noDriverForNamedDevice(id: String, name: String) -> Message {
    Message(
      "doctor.no-driver-for-named-device",
      "USB device {id} ({name}) looks like a fingerprint reader, but fprintd has no driver for it.",
      ["id": id, "name": name])
  }

  package static func readerFound(reader: String) -> Message {
    Message(
      "doctor.reader-found",
      "Found the reader {reader}.",
      ["reader": reader])
  }

  package static func readerReady(reader: String) -> Message {
    Message(
      "doctor.reader-ready",
      "The reader {reader} is ready.",
      ["reader": reader])
  }

  package static func readerBusy(reader: String) -> Message {
    Message(
      "doctor.reader-busy",
      "Another program is using the reader {reader}.",
      ["reader": reader])
  }

  package static func readerDoesNotOpen(reader: String) -> Message {
    Message(
      "doctor.reader-does-not-open",
      "The reader {reader} does not open. That can follow a sleep during a scan.",
      ["reader": reader])
  }

  package static func noPermission(user: String) -> Message {
    Message(
      "doctor.no-permission",
      "polkit does not let this session use the reader for {user}.",
      ["user": user])
  }

  package static func unknownPrint(name: String) -> Message {
    Message(
      "doctor.unknown-print",
      "The print {name} is none of the ten fingers, so the service cannot tell whose it is.",
      ["name": name])
  }

  package static func enrolled(user: String, fingers: String) -> Message {
    Message(
      "doctor.enrolled",
      "{user} has enrolled: {fingers}.",
      ["user": user, "fingers": fingers])
  }

  package static func notEnrolled(user: String) -> Message {
    Message(
      "doctor.not-enrolled",
      "{user} has no finger enrolled.",
      ["user": user])
  }

  // MARK: The service and sign-in

  package static let serviceAnswers: Message = Message(
    "doctor.service-answers",
    "The fingerkey service answers.")

  package static let serviceDown: Message = Message(
    "doctor.service-down",
    "The fingerkey service does not answer. Passwords work as usual.")

  package static let slowAccountLookup: Message = Message(
    "doctor.slow-account-lookup",
    "Looking up the account takes too long, as when a directory server is down.")

  package static let rootNeverSignsIn: Message = Message(
    "doctor.root-never-signs-in",
    "Root never signs in by finger.")

  package static func signInIsOn(user: String) -> Message {
    Message(
      "doctor.sign-in-is-on",
      "Fingerprint sign-in is on for {user}.",
      ["user": user])
  }

  package static func signInIsOff(user: String) -> Message {
    Message(
      "doctor.sign-in-is-off",
      "Fingerprint sign-in is off for {user}.",
      ["user": user])
  }

  package static let disabledByAdmin: Message = Message(
    "doctor.disabled-by-admin",
    "The finger is turned off.")

  package static func printsCannotBeChecked(user: String) -> Message {
    Message(
      "doctor.prints-cannot-be-checked",
      "The service cannot check {user}'s prints in fprintd's store.",
      ["user": user])
  }

  // MARK: Files and PAM

  package static func fileIsPrivate(path: String) -> Message {
    Message(
      "doctor.file-is-private",
      "Screen lockers cannot read {path}, since they do not run as root.",
      ["path": path])
  }

  package static func fileMissing(file: String) -> Message {
    Message(
      "doctor.file-missing",
      "{file} is missing.",
      ["file": file])
  }

  package static let pamSetUp: Message = Message(
    "doctor.pam-set-up",
    "PAM is set up.")

  package static let pamNotSetUp: Message = Message(
    "doctor.pam-not-set-up",
    "PAM is not set up for fingerkey.")

  package static func serviceNotSetUp(service: String, module: String) -> Message {
    Message(
      "doctor.service-not-set-up",
      "The PAM stack of {service} does not reach {module}.",
      ["service": service, "module": module])
  }

  package static func matchIgnored(services: String) -> Message {
    Message(
      "doctor.match-ignored",
      "A matching finger does not open {services}.",
      ["services": services])
  }

  package static func fprintdModuleInUse(rule: String) -> Message {
    Message(
      "doctor.fprintd-module-in-use",
      "{rule} takes a finger without fingerkey's rules.",
      ["rule": rule])
  }
}
