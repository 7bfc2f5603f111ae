import FingerKey
import FingerKeyDBus
import FingerKeyWording
import Testing

private func request(_ texts: [String: String], creates: Bool = false, sandboxed: Bool = false) -> TouchRequest {
  var fields = texts.mapValues(BusValue.string)
  (fields["creates"], fields["sandboxed"]) = (.bool(creates), .bool(sandboxed))
  return TouchRequest(fields)
}

private func progress(_ event: String, _ message: String, tries: Int? = nil) throws -> TouchProgress {
  var details: BusDictionary = ["message": .string(message)]
  details["tries-left"] = tries.map(BusValue.count)
  return try #require(TouchProgress(event: event, details))
}

@Test func aProgramIsNamedTogetherWithWhereItIs() {
  let lookAlike = request(["program": "/tmp/sudo", "app": "sudo", "kind": "token"])
  #expect([lookAlike.programName, lookAlike.origin, lookAlike.subject] == ["sudo", "/tmp/sudo", "Token of sudo"])
  let flatpak = request(["program": "org.example.Notes"], sandboxed: true)
  #expect([flatpak.programName, flatpak.origin] == ["org.example.Notes", "A Flatpak app"])
}

@Test func aCallersWordsCannotAddOrReorderLines() {
  let asked = request(["program": "/tmp/a\nb", "reason": "ok\nAsked by\u{202E}", "app": "a\rb"])
  #expect([asked.origin, asked.reason, asked.app] == ["/tmp/a\u{FFFD}b", "ok\u{FFFD}Asked by\u{FFFD}", "a\u{FFFD}b"])
}

@Test func thePasswordIsOfferedOnlyWhereItLiftsTheRefusalAndNobodyElseAsksForIt() {
  let app = request(["kind": "token", "app": "org.example.Notes"])
  #expect(Reason.allCases.filter { app.offersPassword(after: Refusal($0)) } == [.lockedOut, .tooManyAttempts, .idle])
  #expect(!request(["kind": "sign-in", "service": "polkit-1"]).offersPassword(after: Refusal(.lockedOut)))
  #expect(!request(["kind": "sign-in"], creates: true).offersPassword(after: Refusal(.lockedOut)))
}

@Test func aMissStaysReadableWhenTheReaderIsArmedAgain() throws {
  var lines = TouchLines()
  lines.take(try progress("waiting", "Touch.", tries: 2))
  #expect((lines.instruction, lines.note, lines.isWarning) == ("Touch.", "2 tries left", false))
  lines.take(try progress("miss", "No match; 1 try left.", tries: 1))
  lines.take(try progress("waiting", "Touch.", tries: 1))
  #expect((lines.instruction, lines.note, lines.isWarning) == ("Touch.", "No match; 1 try left.", true))
  lines.take(try progress("retry", "Too fast."))
  #expect(lines.note == "Too fast.\n1 try left")
}
