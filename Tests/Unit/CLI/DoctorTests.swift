import FingerKey
import FingerKeyGuidedSetup
import FingerKeyMessages
import FingerKeyPAMConfiguration
import Fprint
import Testing

@testable import FingerKeyCLI

struct DoctorTests {
  var diagnostics: Diagnostics = .workingMachine

  var complaints: [String] { diagnostics.complaints.map(\.code) }

  mutating func refuseSignIn(with reason: Reason) {
    let status = Status([
      "reason": .string(reason.rawValue),
      "message": .string(Refusal(reason).message),
    ])
    diagnostics.status = .success(status)
  }

  @Test func aWorkingMachineHasNoComplaint() {
    let codes = diagnostics.findings.map(\.code)
    #expect(codes == ["fprintd", "reader", "enrolled", "service", "sign-in", "pam"])
    #expect(complaints == [])
  }

  @Test(arguments: [
    (FprintError.Kind.unavailable, false, "no-fprintd"),
    (.unavailable, true, "fprintd-down"),
    (.stopped, true, "fprintd-down"),
    (.untrusted, true, "fprintd-untrusted"),
  ])
  mutating func aFaultOfFprintdIsNotReportedAsTheReaders(
    kind: FprintError.Kind,
    isInstalled: Bool,
    code: String
  ) {
    diagnostics.readers = .failure(FprintError(kind))
    diagnostics.isFprintdInstalled = isInstalled
    refuseSignIn(with: .noReader)
    #expect(complaints == [code])
  }

  @Test(arguments: [
    (0x27C6, 0x55A4, "", "no-driver"),
    (0x04F3, 0x0C00, "", "no-driver"),
    (0x04F3, 0x0CFF, "", "no-driver"),
    (0x04F3, 0x0BFF, "", "no-reader"),
    (0x04F3, 0x0D00, "Touchscreen", "no-reader"),
    (0x0BDA, 0x8153, "", "no-reader"),
    (0x1234, 0x0001, "FingerPrint Sensor", "no-driver"),
  ])
  mutating func onlyADeviceThatLooksLikeAReaderLacksADriver(
    vendor: Int,
    product: Int,
    name: String,
    code: String
  ) {
    diagnostics.usbDevices = [USBDevice(vendor: vendor, product: product, name: name)]
    #expect(complaints == [])
    diagnostics.readers = .success([])
    #expect(complaints == [code])
  }

  @Test func aUSBIDKeepsItsLeadingZeros() {
    let device = USBDevice(vendor: 0x04F3, product: 0x000C, name: "")
    #expect(device.id == "04f3:000c")
  }

  @Test(arguments: [
    (FprintError.Kind.busy, "reader-busy"),
    (.readerFault, "reader-wedged"),
    (.stopped, "reader-wedged"),
    (.permissionDenied, "no-permission"),
  ])
  mutating func aReaderThatCannotBeOpenedSaysWhy(kind: FprintError.Kind, code: String) {
    let fingers: [Finger] = kind == .permissionDenied ? [] : [.leftThumb]
    let reader = ExaminedReader.named("Reader", fingers: fingers, fault: FprintError(kind))
    diagnostics.readers = .success([reader])
    #expect(complaints == [code])
  }

  @Test mutating func printsOnOneOfTwoReadersAreEnough() {
    let empty = ExaminedReader.named("Dock")
    diagnostics.readers = diagnostics.readers.map { [empty] + $0 }
    #expect(complaints == [])
    diagnostics.readers = .success([empty])
    #expect(complaints == ["not-enrolled"])
    diagnostics.user = "root"
    #expect(complaints == ["root"])
  }

  @Test mutating func openFprintdExplainsAnUnknownEnrollment() {
    refuseSignIn(with: .enrollmentUnknown)
    #expect(complaints == ["enrollment-unknown"])
    diagnostics.isOpenFprintd = true
    #expect(complaints == ["open-fprintd"])
  }

  @Test(arguments: Reason.allCases)
  mutating func everyObstacleComesWithAFix(reason: Reason) throws {
    refuseSignIn(with: reason)
    #expect(complaints == [reason.rawValue])
    let problem = diagnostics.findings.first { $0.level == .problem }
    let fix = try #require(problem?.fix)
    #expect(fix.hasSuffix("."))
  }

  @Test mutating func badSettingsAreNotReportedAsAnAdministratorsChoice() {
    let status = Status([
      "reason": .string("disabled-by-admin"),
      "settings-error": .string("Line 3"),
    ])
    diagnostics.status = .success(status)
    #expect(diagnostics.complaints.map(\.message) == ["Line 3"])
  }

  @Test(arguments: [
    (StateMessage.databaseDamaged, "damaged-state"),
    (StateMessage.hostKeyDamaged, "damaged-state"),
    (StateMessage.databaseUnusable(error: "disk I/O error"), "service-fault"),
    (StateMessage.databaseUnusable(error: "database is damaged"), "service-fault"),
    (StateMessage.databaseTooNew(format: 2, newestKnown: 1), "service-fault"),
  ])
  mutating func deletingStateIsAdvisedOnlyWhenItIsDamaged(fault: Message, code: String) {
    let refusal = Refusal(.serviceUnavailable, details: [fault, StateMessage.runDoctor])
    diagnostics.status = .failure(refusal)
    #expect(complaints == [code])
    let fixes = diagnostics.findings.compactMap(\.fix)
    let advisesDeleting = fixes.contains { $0.contains("rm ") }
    #expect(advisesDeleting == (code == "damaged-state"))
    #expect(diagnostics.complaints.map(\.message) == [fault.text])
  }

  @Test mutating func aSilentServiceHidesNoOtherProblem() {
    diagnostics.status = .failure(Refusal(.serviceUnavailable))
    diagnostics.hasModule = false
    #expect(complaints == ["service-down", "not-installed"])
  }

  @Test(arguments: [
    (PAMConfiguration.sample(more: ["passwd": ""]), "pam-not-set-up"),
    (.sample(more: ["gdm-fingerprint": "auth required pam_deny.so"]), "service-not-set-up"),
    (.sample(more: ["chsh": "auth sufficient pam_fprintd.so"]), "pam-fprintd"),
    (.sample(first: "[success=1 default=ignore] pam_fingerkey.so"), "touch-ignored"),
    (.sample(first: "sufficient pam_fingerkey.so\nauth required pam_u2f.so"), "skips-check"),
  ])
  mutating func aFaultInPAMIsNamed(stacks: PAMConfiguration, code: String) {
    diagnostics.stacks = stacks
    #expect(complaints == [code])
  }
}
