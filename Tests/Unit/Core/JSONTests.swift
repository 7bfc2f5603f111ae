import FingerKeyCore
import FingerKeyJSON
import Testing

struct JSONTests {
  @Test(arguments: [
    ("0", "0"),
    (" -1.50e+3\n", "-1.50e+3"),
    ("null", "null"),
    ("[ ]", "[]"),
    (#""a b\u00e9\"""#, #""a b\u00e9\"""#),
    ("\"\u{9B}é\"", #""\u009bé""#),
    (
      "{\n\t\"a\" : [ true , { } , [ 1 ] ] ,\r\n \"\": {\"b\": false} }",
      #"{"a":[true,{},[1]],"":{"b":false}}"#
    ),
  ])
  func validJSONIsKeptOnOneLine(text: String, compact: String) {
    #expect(JSON(validating: text)?.text == compact)
  }

  @Test(arguments: [
    // Not exactly one value
    "", " ", "1 2", "1,", "truefalse", "\u{FEFF}1",
    // Arrays
    "[1", "[1,]", "[,1]", "[1 2]", "[1}", "[]]",
    // Objects
    "{", #"{"a"}"#, #"{"a":}"#, #"{"a":1,}"#, "{1:2}", #"{"a":1,2}"#, "{'a':1}",
    // Numbers and keywords
    "01", "1.", ".5", "-", "- 1", "+1", "1e", "NaN", "tru",
    // Strings
    #"""#, #""\""#, #""\x""#, #""\u12""#, "\"a\nb\"",
  ])
  func invalidJSONIsRefused(text: String) {
    #expect(JSON(validating: text) == nil)
  }

  @Test func deepNestingDoesNotOverflowTheStack() {
    let opening = String(repeating: "[", count: 8192)
    let closing = String(repeating: "]", count: 8192)
    let deep = opening + closing
    #expect(JSON(validating: deep)?.text == deep)
    #expect(JSON(validating: String(deep.dropLast())) == nil)
    #expect(JSON.objectOfStrings(in: #"{"a":\#(deep)}"#) == nil)
  }

  @Test func anObjectKeepsItsOrderAndLeavesOutNilMembers() {
    let absent: Int? = nil
    let object: JSON = [
      "z": 1,
      "gone": absent,
      "a": ["x", "y"],
      "none": JSON(absent),
      "ratio": 0.5,
      "ok": true,
    ]
    #expect(object.text == #"{"z":1,"a":["x","y"],"none":null,"ratio":0.5,"ok":true}"#)
    #expect(JSON(Double.nan).text == "null")
  }

  @Test func textCannotEndItsStringOrControlATerminal() {
    let text = "\"\u{301}\\\r\n\u{0}\u{1B}\u{202E}\u{1FFFF}😀"
    let expected = #""\""# + "\u{301}" + #"\\\u000d\n\u0000\u001b\u202e\ud83f\udfff😀""#
    #expect(text.json.text == expected)
    #expect(JSON(validating: text.json.text) == text.json)
  }

  @Test func theLastValueOfADuplicateKeyCounts() {
    let members = JSON.objectOfStrings(in: #"{"a":"1","b":"2","\u0061":"3"}"#)
    #expect(members == ["a": "3", "b": "2"])
  }

  @Test(arguments: [
    (#"\ud83d\ude00"#, "😀"),
    (#"\ud83d"#, "\u{FFFD}"),
    (#"\ud83dx"#, "\u{FFFD}x"),
    (#"\ude00\ud83d"#, "\u{FFFD}\u{FFFD}"),
    (#"\ud83d😀\ude00"#, "\u{FFFD}😀\u{FFFD}"),
  ])
  func halfOfASurrogatePairIsReplaced(escaped: String, expected: String) {
    let members = JSON.objectOfStrings(in: #"{"a":"\#(escaped)"}"#)
    #expect(members == ["a": expected])
  }

  @Test(arguments: [
    "[]", #""a""#, #"["a","b"]"#, #"{"a":null}"#, #"{"a":[]}"#, #"{"a":{}}"#, #"{"a":"b"} 1"#,
  ])
  func anyOtherValueIsNotAnObjectOfStrings(text: String) {
    #expect(JSON.objectOfStrings(in: text) == nil)
  }
}
