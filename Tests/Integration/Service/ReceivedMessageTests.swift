import FingerKey
import FingerKeyDBus
import Testing

struct ReceivedMessageTests {
  private func event(text: String, argument: String?) throws -> TouchProgress {
    var details: BusDictionary = ["message": .string(text)]
    if let argument {
      let message: BusDictionary = [
        "id": .string("test.text"),
        "template": .string("{text}"),
        "arguments": .dictionary(["text": .string(argument)]),
      ]
      details["messages"] = .dictionaries([message])
    }
    return try #require(TouchProgress(event: "retry", details))
  }

  @Test(arguments: [(1024, 1), (1025, 0)])
  func anOversizedMessageKeepsOnlyItsEnglishText(length: Int, messageCount: Int) throws {
    let text = String(repeating: "a", count: length)
    let received = try event(text: text, argument: text)
    #expect(received.message == text)
    #expect(received.details.count == messageCount)
  }

  @Test func messageIDsDoNotAffectEquality() throws {
    let withID = try event(text: "Again.", argument: "Again.")
    #expect(try withID == event(text: "Again.", argument: nil))
    #expect(try withID != event(text: "Once more.", argument: nil))
  }
}
