import FingerKey
import FingerKeyDBus
import FingerKeyWording
import Testing

struct PromptWordingTests {
  private func makeRequest(
    _ texts: [String: String],
    creates: Bool = false,
    sandboxed: Bool = false
  ) -> TouchRequest {
    var fields = texts.mapValues(BusValue.string)
    fields["creates"] = .bool(creates)
    fields["sandboxed"] = .bool(sandboxed)
    return TouchRequest(fields)
  }

  private func progress(
    _ event: String,
    _ message: String,
    tries: Int? = nil
  ) throws -> TouchProgress {
    var details: BusDictionary = ["message": .string(message)]
    details["tries-left"] = tries.map(BusValue.count)
    return try #require(TouchProgress(event: event, details))
  }

  @Test func aProgramIsNamedTogetherWithItsOrigin() {
    let lookAlike = makeRequest(["program": "/tmp/sudo", "app": "sudo", "kind": "token"])
    #expect(lookAlike.programName == "sudo")
    #expect(lookAlike.origin == "/tmp/sudo")
    #expect(lookAlike.subject == "Token of sudo")

    let flatpak = makeRequest(["program": "org.example.Notes"], sandboxed: true)
    #expect(flatpak.programName == "org.example.Notes")
    #expect(flatpak.origin == "A Flatpak app")
  }

  @Test func aCallersTextCannotAddOrReorderLines() {
    let request = makeRequest([
      "program": "/tmp/a\nb",
      "reason": "ok\nAsked by\u{202E}",
      "app": "a\rb",
    ])
    #expect(request.origin == "/tmp/a\u{FFFD}b")
    #expect(request.reason == "ok\u{FFFD}Asked by\u{FFFD}")
    #expect(request.app == "a\u{FFFD}b")
  }

  @Test func thePasswordIsOfferedOnlyIfItHelpsAndNoOtherProgramAsksForIt() {
    let app = makeRequest(["kind": "token", "app": "org.example.Notes"])
    let reasons = Reason.allCases.filter { app.offersPassword(after: Refusal($0)) }
    #expect(reasons == [.lockedOut, .tooManyAttempts, .idle])

    let polkit = makeRequest(["kind": "sign-in", "service": "polkit-1"])
    #expect(!polkit.offersPassword(after: Refusal(.lockedOut)))

    let enabling = makeRequest(["kind": "sign-in"], creates: true)
    #expect(!enabling.offersPassword(after: Refusal(.lockedOut)))
  }

  @Test func aFailedScanStaysVisibleWhenTheReaderIsReadyAgain() throws {
    var lines = TouchLines()
    lines.update(with: try progress("waiting", "Touch.", tries: 2))
    #expect(lines.instruction == "Touch.")
    #expect(lines.note == "2 tries left")
    #expect(!lines.isWarning)

    lines.update(with: try progress("miss", "No match; 1 try left.", tries: 1))
    lines.update(with: try progress("waiting", "Touch.", tries: 1))
    #expect(lines.instruction == "Touch.")
    #expect(lines.note == "No match; 1 try left.")
    #expect(lines.isWarning)

    lines.update(with: try progress("retry", "Too fast."))
    #expect(lines.note == "Too fast.\n1 try left")
  }
}
