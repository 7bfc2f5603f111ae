import FingerKey
import FingerKeyPAMConfiguration
import Fprint
import Testing

@testable import FingerKeyCLI

struct DoctorTests {
  static func stacks(first: String = "[success=2 default=ignore] pam_fingerkey.so", more: [String: String] = [:])
    -> PAMConfiguration
  {
    let auth = [
      first, "[success=1 default=ignore] pam_unix.so", "requisite pam_deny.so", "required pam_permit.so",
      "optional pam_fingerkey.so after-password",
    ]
    let texts = [
      "sudo": auth.map { "auth \($0)\n" }.joined(), "passwd": "password optional pam_fingerkey.so",
      "fingerkey": "auth required pam_unix.so",
    ].merging(more) { $1 }
    let files = texts.map { ("/etc/pam.d/" + $0, FileImage(content: Array($1.utf8))) }
    return PAMConfiguration(files: Dictionary(uniqueKeysWithValues: files), settings: [])
  }

  var facts = Diagnostics(
    user: "alice", usbDevices: [], isFprintdInstalled: true, isOpenFprintd: false,
    readers: .success([Diagnostics.ReaderState(name: "Reader", fingers: [.rightIndex])]), status: .success(Status([:])),
    hasModule: true, stacks: stacks(), unreadableStacks: [])

  var complaints: [String] { facts.findings.filter { $0.level != .ok }.map(\.code) }

  mutating func refuse(_ reason: Reason) {
    facts.status = .success(Status(["reason": .string(reason.rawValue), "message": .string(Refusal(reason).message)]))
  }

  @Test func aWorkingMachineHasNoComplaint() {
    #expect(facts.findings.map(\.code) == ["fprintd", "reader", "enrolled", "service", "sign-in", "pam"])
    #expect(complaints == [])
  }

  @Test(arguments: [
    (FprintError.Kind.unavailable, false, "no-fprintd"), (.unavailable, true, "fprintd-down"),
    (.stopped, true, "fprintd-down"), (.untrusted, true, "fprintd-untrusted"),
  ])
  mutating func aFaultOfFprintdIsNotBlamedOnTheReader(kind: FprintError.Kind, isInstalled: Bool, code: String) {
    (facts.readers, facts.isFprintdInstalled) = (.failure(FprintError(kind)), isInstalled)
    refuse(.noReader)
    #expect(complaints == [code])
  }

  @Test(arguments: [
    (0x27C6, 0x55A4, "", "no-driver"), (0x04F3, 0x0C00, "", "no-driver"), (0x04F3, 0x0CFF, "", "no-driver"),
    (0x04F3, 0x0BFF, "", "no-reader"), (0x04F3, 0x0D00, "Touchscreen", "no-reader"),
    (0x0BDA, 0x8153, "", "no-reader"), (0x1234, 0x0001, "FingerPrint Sensor", "no-driver"),
  ])
  mutating func onlyADeviceThatLooksLikeAReaderLacksADriver(vendor: Int, product: Int, name: String, code: String) {
    facts.usbDevices = [USBDevice(vendor: vendor, product: product, name: name)]
    #expect(complaints == [])
    facts.readers = .success([])
    #expect(complaints == [code])
  }

  @Test(arguments: [
    (FprintError.Kind.busy, "reader-busy"), (.readerFault, "reader-wedged"), (.stopped, "reader-wedged"),
    (.permissionDenied, "no-permission"),
  ])
  mutating func aReaderThatCannotBeOpenedSaysWhy(kind: FprintError.Kind, code: String) {
    let fingers: [Finger] = kind == .permissionDenied ? [] : [.leftThumb]
    facts.readers = .success([Diagnostics.ReaderState(name: "Reader", fingers: fingers, fault: FprintError(kind))])
    #expect(complaints == [code])
  }

  @Test mutating func printsOnOneOfTwoReadersAreEnough() {
    let empty = Diagnostics.ReaderState(name: "Dock")
    facts.readers = facts.readers.map { [empty] + $0 }
    #expect(complaints == [])
    facts.readers = .success([empty])
    #expect(complaints == ["not-enrolled"])
    facts.user = "root"
    #expect(complaints == ["root"])
  }

  @Test mutating func openFprintdExplainsAnUnknownEnrollment() {
    refuse(.enrollmentUnknown)
    #expect(complaints == ["enrollment-unknown"])
    facts.isOpenFprintd = true
    #expect(complaints == ["open-fprintd"])
  }

  @Test(arguments: Reason.allCases)
  mutating func everyObstacleComesWithAFix(reason: Reason) {
    refuse(reason)
    #expect(complaints == [reason.rawValue])
    #expect(facts.findings.first { $0.level == .problem }?.fix?.hasSuffix(".") == true)
  }

  @Test mutating func badSettingsAreNotTakenForAnAdministratorsChoice() {
    facts.status = .success(Status(["reason": .string("disabled-by-admin"), "settings-error": .string("Line 3")]))
    #expect(facts.findings.filter { $0.level != .ok }.map(\.message) == ["Line 3"])
  }

  @Test(arguments: [("is damaged", "damaged-state"), ("cannot be used (disk I/O error)", "service-fault")])
  mutating func deletingStateIsAdvisedOnlyWhenItIsDamaged(fault: String, code: String) {
    facts.status = .failure(Refusal(.serviceUnavailable, "fingerkey's database \(fault); run `fingerkey doctor`."))
    #expect(complaints == [code])
    #expect(facts.findings.contains { $0.fix?.contains("rm ") == true } == (code == "damaged-state"))
  }

  @Test mutating func aSilentServiceHidesNoOtherProblem() {
    (facts.status, facts.hasModule) = (.failure(Refusal(.serviceUnavailable)), false)
    #expect(complaints == ["service-down", "not-installed"])
  }

  @Test(arguments: [
    (stacks(more: ["passwd": ""]), "pam-not-set-up"),
    (stacks(more: ["gdm-fingerprint": "auth required pam_deny.so"]), "service-not-set-up"),
    (stacks(more: ["su": "auth sufficient pam_fprintd.so"]), "pam-fprintd"),
    (stacks(first: "[success=1 default=ignore] pam_fingerkey.so"), "touch-ignored"),
    (stacks(first: "sufficient pam_fingerkey.so\nauth required pam_u2f.so"), "skips-check"),
  ])
  mutating func aFaultInPAMIsNamed(stacks: PAMConfiguration, code: String) {
    facts.stacks = stacks
    #expect(complaints == [code])
  }
}
