import FingerKey
import FingerKeyPAMConfiguration

@testable import FingerKeyCLI
@testable import Fprint

extension ExaminedReader {
  static func named(_ name: String, fingers: [Finger] = [], fault: FprintError? = nil) -> ExaminedReader {
    let reader = Reader(name: name, isSwipe: false, path: "/reader", owner: ":1.1", ordinal: 0)
    var prints = ReaderPrints(reader: reader)
    prints.fingers = fingers
    return ExaminedReader(prints: prints, fault: fault)
  }
}

extension PAMConfiguration {
  /// A configuration that is set up. `first` is the first auth line of sudo, and `more` adds or replaces services.
  static func sample(
    first: String = "[success=2 default=ignore] pam_fingerkey.so",
    more: [String: String] = [:]
  ) -> PAMConfiguration {
    let authLines = [
      first,
      "[success=1 default=ignore] pam_unix.so",
      "requisite pam_deny.so",
      "required pam_permit.so",
      "optional pam_fingerkey.so after-password",
    ]
    var texts = [
      "sudo": authLines.map { "auth \($0)\n" }.joined(),
      "passwd": "password optional pam_fingerkey.so",
      "fingerkey": "auth required pam_unix.so",
    ]
    texts.merge(more) { _, replacement in replacement }
    var files: [String: FileImage] = [:]
    for (service, text) in texts {
      files["/etc/pam.d/" + service] = FileImage(content: Array(text.utf8))
    }
    return PAMConfiguration(files: files, settings: [])
  }
}

extension Diagnostics {
  static var workingMachine: Diagnostics {
    Diagnostics(
      user: "alice",
      usbDevices: [],
      isFprintdInstalled: true,
      isOpenFprintd: false,
      readers: .success([.named("Reader", fingers: [.rightIndex])]),
      status: .success(Status([:])),
      hasModule: true,
      stacks: .sample(),
      unreadableStacks: [])
  }

  /// The warnings and the problems.
  var complaints: [Finding] {
    findings.filter { $0.level != .ok }
  }
}
