import FingerKeyCore
import FingerKeyJSON
import Testing

@Test(arguments: [
  ("0", "0"), (" -1.50e+3\n", "-1.50e+3"), ("null", "null"), ("[ ]", "[]"),
  (#""a b\u00e9\"""#, #""a b\u00e9\"""#), ("\"\u{9B}é\"", #""\u009bé""#),
  ("{\n\t\"a\" : [ true , { } , [ 1 ] ] ,\r\n \"\": {\"b\": false} }", #"{"a":[true,{},[1]],"":{"b":false}}"#),
])
func validJSONIsKeptOnOneLine(text: String, compact: String) {
  #expect(JSON(validating: text)?.text == compact)
}

@Test(arguments: [
  "", " ", "{", "[1", "[1,]", "[,1]", "[1 2]", "[1}", "[]]", "1 2", "1,", #"{"a"}"#, #"{"a":}"#, #"{"a":1,}"#, "{1:2}",
  #"{"a":1,2}"#, "{'a':1}", "01", "1.", ".5", "-", "- 1", "+1", "1e", "NaN", "tru", "truefalse", #"""#, #""\""#,
  #""\x""#, #""\u12""#, "\"a\nb\"", "\u{FEFF}1",
])
func anythingElseIsNotJSON(text: String) {
  #expect(JSON(validating: text) == nil)
}

@Test func deepNestingDoesNotExhaustTheStack() {
  let deep = String(repeating: "[", count: 8192) + String(repeating: "]", count: 8192)
  #expect(JSON(validating: deep)?.text == deep)
  #expect(JSON(validating: String(deep.dropLast())) == nil)
}

@Test func anObjectKeepsItsOrderAndLeavesOutWhatIsAbsent() {
  let absent: Int? = nil
  let object: JSON = ["z": 1, "gone": absent, "a": ["x", "y"], "none": JSON(absent), "ratio": 0.5, "ok": true]
  #expect(object.text == #"{"z":1,"a":["x","y"],"none":null,"ratio":0.5,"ok":true}"#)
  #expect(JSON(Double.nan).text == "null")
}

@Test func textCannotLeaveItsStringOrSteerATerminal() {
  let text = "\"\u{301}\\\r\n\u{0}\u{1B}\u{202E}\u{1FFFF}😀"
  #expect(text.json.text == #""\""# + "\u{301}" + #"\\\u000d\n\u0000\u001b\u202e\ud83f\udfff😀""#)
  #expect(JSON(validating: text.json.text) == text.json)
}
