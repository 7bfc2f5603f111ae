import Testing

/// Shows that the checks of `CatalogueTests` accept valid source code and find each kind of mistake.
struct CatalogueCheckerTests {
  @Test(arguments: [
    #"Message("a.b", "Text.")"#,
    #"Message("a.b", "A {x}, {y} and {x}.", ["x": f(1, 2), "y": y ? 1 : 2,])"#,
    #"Message("a.b", "Say \"hi\", (or not) // \u{A0} \\(x) + {}.", [:])"#,
    #"Message("a.b", one: "One {x}.", other: "{count} {x}.", count: n, ["x": x])"#,
    ##"Message("a.b", #"A "\(x)" {x}."#, ["x": x])"##,
    "Message(\"a.b\", \"\"\"\n  A \"{x}\" \\\n  and {y}.\n  \"\"\", [\"x\": x, \"y\": y])",
    "// Message(id)\n/* Message(id) */ Message(\"a.b\", \"Text.\") + OtherMessage(id)",
  ])
  func aValidEntryIsAccepted(source: String) {
    var checker = CatalogueChecker()
    checker.checkEntries(in: source)
    #expect(checker.problems == [])
    #expect(checker.ids == ["a.b"])
  }

  private static let mistakes: [(String, CatalogueProblem)] = [
    (#"Message("a.b", "One."); Message("a.b", "Two.")"#, .duplicateID("a.b")),
    (#"Message(id, "Text.")"#, .idIsNotLiteral),
    (#"Message("a.\(name)", "Text.")"#, .idIsNotLiteral),
    (#"Message("a." + name, "Text.")"#, .idIsNotLiteral),
    (#"Message("a.b", text)"#, .templateIsNotLiteral(id: "a.b")),
    (#"Message.init("a.b", text)"#, .templateIsNotLiteral(id: "a.b")),
    (#"let entry: Message = .init("a.b", text)"#, .templateIsNotLiteral(id: "a.b")),
    (#"Message("a.b", "A \(f(")")).")"#, .templateIsNotLiteral(id: "a.b")),
    (##"Message("a.b", #"A \#(x)."#)"##, .templateIsNotLiteral(id: "a.b")),
    ("Message(\"a.b\", \"\"\"\n  A \\(x).\n  \"\"\")", .templateIsNotLiteral(id: "a.b")),
    (#"Message("a.b", "One " + "two.")"#, .templateIsNotLiteral(id: "a.b")),
    (#"Message("a.b", x ? "One." : "Two.")"#, .templateIsNotLiteral(id: "a.b")),
    (#"Message("a.b", one: "A.", other: "A" + s, count: n)"#, .templateIsNotLiteral(id: "a.b")),
    (#"Message("a.b", "A {x}.", values)"#, .argumentsAreNotLiteral(id: "a.b")),
    (#"Message("a.b", "A {x}.", [key: x])"#, .argumentsAreNotLiteral(id: "a.b")),
    (#"Message("a.b", "A {x}.")"#, .missingArgument("x", id: "a.b")),
    (#"Message("a.b", "A {count}.")"#, .missingArgument("count", id: "a.b")),
    (#"Message("a.b", "A.", ["x": x])"#, .unusedArgument("x", id: "a.b")),
    (#"Message("a.b", one: "A.", other: "{x}", count: n, ["x": x])"#, .unusedArgument("x", id: "a.b")),
    (#"Message("a.b", one: "A.", other: "{x}", count: n)"#, .missingArgument("x", id: "a.b")),
  ]

  @Test(arguments: mistakes)
  func aMistakeInAnEntryIsFound(source: String, expected: CatalogueProblem) {
    var checker = CatalogueChecker()
    checker.checkEntries(in: source)
    #expect(checker.problems == [expected])
  }

  @Test(arguments: ["", "a", "a.", ".b", "a.b.c", "a.camelCase", "a.b-", "a.b--c", "a.b c", "a.b_c"])
  func aMalformedIDIsFound(id: String) {
    var checker = CatalogueChecker()
    checker.checkEntries(in: "Message(\"\(id)\", \"Text.\")")
    #expect(checker.problems == [.malformedID(id)])
  }

  @Test func anIDThatIsRepeatedInAFileOfAnotherShapeIsFound() {
    var checker = CatalogueChecker()
    checker.checkEntries(in: #"Message("a.b", "Text.")"#)
    checker.checkIDs(in: #"switch self { case .c: "a.c" case .d: "Text." case .e: "Text." }"#)
    #expect(checker.problems == [])
    checker.checkIDs(in: #"switch self { case .b: "a.b" }"#)
    #expect(checker.problems == [.duplicateID("a.b")])
  }

  @Test func aFileOfAnotherShapeWithoutIDsIsFound() {
    var checker = CatalogueChecker()
    checker.checkIDs(in: #"case prompt = "Password: ""#)
    #expect(checker.problems == [.noIDs])
  }

  @Test(arguments: [
    #"Message("a.b", "Text.")"#,
    #"FingerKeyMessages.Message("a.\(name)", text)"#,
    #"show(.init("a.b", "Text."))"#,
    #"throw Refusal(.busy, "Text.")"#,
    #"Refusal.init(reason, "A \(name).")"#,
    #"Refusal(.busy, cause + " Try again.")"#,
    #"Refusal(.busy, isLate ? "Late." : text)"#,
    #"self.init(.notLocal, "Text.")"#,
    #"print("\(Refusal(.busy, "Text."))")"#,
    "run {\n  Refusal(\n    .busy,\n    \"\"\"\n    Text.\n    \"\"\")\n}",
  ])
  func aMessageOutsideTheCatalogueIsFound(source: String) {
    #expect(StrayMessageFinder.texts(in: source).count == 1)
  }

  @Test(arguments: [
    #"Message(id, template, arguments)"#,
    #"BusMessage("a.b", "Text.")"#,
    #"Refusal(.busy)"#,
    #"Refusal(.busy, text ?? "")"#,
    #"Refusal(.busy, details["message"])"#,
    #"Refusal(.busy, SomeMessage.missing(path: "/etc"))"#,
    #"Refusal(named: "busy", saying: text)"#,
    #"self.init(.heading, "name")"#,
    #"// Refusal(.busy, "Text.")"#,
    #"print("Refusal(.busy, \"Text.\")")"#,
  ])
  func otherCodeIsNotReported(source: String) {
    #expect(StrayMessageFinder.texts(in: source) == [])
  }
}
