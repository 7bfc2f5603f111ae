import FingerKeyMessages
import FingerKeySystem
import Testing

struct CatalogueTests {
  // MARK: Rendering

  @Test func placeholdersAreReplacedByTheirArguments() {
    let message = Message("test.sample", "{user} has {number}, {user}.", ["user": "Zoë", "number": 2])
    #expect(message.text == "Zoë has 2, Zoë.")
  }

  @Test(arguments: ["{second}", "{first}", "{", "}", "{{second}}"])
  func bracesInAnArgumentHaveNoMeaning(value: String) {
    let message = Message("test.sample", "{first} and {second}", ["first": value, "second": "b"])
    #expect(message.text == value + " and b")
  }

  @Test(arguments: [
    ("{other}", "{other}"),
    ("{} {name}", "{} a"),
    ("{ {name} }", "{ a }"),
    ("{{name}}", "{a}"),
    ("{name} {", "a {"),
  ])
  func bracesThatNameNoArgumentAreOrdinaryText(template: String, expected: String) {
    #expect(Message("test.sample", template, ["name": "a"]).text == expected)
  }

  @Test func controlCharactersAreReplacedInArgumentsButNotInTheTemplate() {
    let message = Message("test.sample", "{name}\n", ["name": "a\u{1B}[2J\n\u{202E}"])
    #expect(message.text == "a\u{FFFD}[2J\u{FFFD}\u{FFFD}\n")
  }

  @Test(arguments: [
    (0, "0 tries for Zoë"),
    (1, "1 try for Zoë"),
    (2, "2 tries for Zoë"),
    (21, "21 tries for Zoë"),
  ])
  func onlyACountOfOneIsSingular(count: Int, expected: String) {
    let message = Message(
      "test.sample",
      one: "{count} try for {user}",
      other: "{count} tries for {user}",
      count: count,
      ["user": "Zoë"])
    #expect(message.text == expected)
  }

  @Test func sentencesAreJoinedWithOneSpace() {
    let sentences = [Message("test.first", "One."), Message("test.second", "Two.")]
    #expect(sentences.text == "One. Two.")
  }

  // MARK: The project's sources

  @Test func everyEntryOfTheCatalogueIsWellFormed() throws {
    var checker = CatalogueChecker()
    for file in try SourceFile.all() where file.isInCatalogue {
      if file.name == "ModuleMessage.swift" {
        checker.checkIDs(in: file.text)
      } else {
        checker.checkEntries(in: file.text)
      }
    }
    #expect(checker.problems == [])
    // These show that the files were found and understood.
    #expect(checker.ids.contains(ReaderMessage.busy.id))
    #expect(checker.ids.contains(ReaderMessage.miss(count: 1).id))
    #expect(checker.ids.contains(FingerMessage.leftThumb.swipe.id))

    // `scripts/extract-messages` reads the catalogue in its own way, so it could miss an entry.
    let contexts = try Self.contextsInTemplate()
    #expect(Set(checker.ids).symmetricDifference(contexts) == [], "Run `make generate`.")
  }

  @Test func noMessageIsWrittenOutsideTheCatalogue() throws {
    let files = try SourceFile.all().filter { !$0.isInCatalogue }
    #expect(files.contains { $0.name == "Refusal.swift" })
    for file in files {
      let strayTexts = StrayMessageFinder.texts(in: file.text)
      #expect(strayTexts == [], "\(file.path)")
    }
  }

  private static func contextsInTemplate() throws -> Set<String> {
    let repository = "/" + #filePath.split(separator: "/").dropLast(4).joined(separator: "/")
    let template = try File(repository + "/po/fingerkey.pot").read(limit: 1 << 20).revealText()
    let lines = template.split(separator: "\n").filter { $0.hasPrefix("msgctxt ") }
    return Set(lines.map { String($0.split(separator: "\"")[1]) })
  }
}
