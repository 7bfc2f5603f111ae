import FingerKeyCore
import FingerKeySecretFormats
import Testing

struct EnvFileTests {
  private func read(_ text: String) throws -> [String] {
    try EnvFile.assignments(in: Secret(text)).map { $0.revealText() }
  }

  @Test(arguments: [
    ("A=b", "A=b"),
    ("  export\tA = b c \t", "A=b c"),
    ("export=1", "export=1"),
    ("export = 1", "export=1"),
    ("exported=1", "exported=1"),
    ("a.b-2==c=", "a.b-2==c="),
    ("A=", "A="),
    ("A= # none", "A="),
    ("A=#b#c # d", "A=#b#c"),
    ("A=it's \"b\"", "A=it's \"b\""),
    (#"A=C:\new\"#, #"A=C:\new\"#),
    ("A=$B ${C} $(d) `e` ~", "A=$B ${C} $(d) `e` ~"),
    ("A=' b # c '# d", "A= b # c "),
    (#"A='it\'s \n \\ "'"#, #"A=it's \n \\ ""#),
    (#"A="\n\r\t\"\\\$ \d '""#, "A=\n\r\t\"\\$ \\d '"),
    (#"A="\\n\\""#, #"A=\n\"#),
    ("\u{FEFF}A=\"b\r\n\r\n# c\rd\"\r\n", "A=b\n\n# c\nd"),
  ])
  func anAssignmentIsReadAsWritten(text: String, expected: String) throws {
    #expect(try read(text) == [expected])
  }

  @Test(arguments: ["", "\u{FEFF}", "\n \t\r\n", "# A='b"])
  func aFileMayHaveNoAssignment(text: String) throws {
    #expect(try read(text) == [])
  }

  @Test func aValueKeepsBytesThatAreNotUTF8() throws {
    let latin1 = Secret(Array("A=Zo".utf8) + [0xEB])
    #expect(try EnvFile.assignments(in: latin1) == [latin1])
  }

  @Test(arguments: [
    ("A", EnvFile.Fault.noEqualsSign(line: 1)),
    ("export A\nB=1", .noEqualsSign(line: 1)),
    ("A='1\r\n2'\r\n\r\nB: 1", .noEqualsSign(line: 4)),
    ("A=1\n=2", .badName(line: 2)),
    ("set A=1", .badName(line: 1)),
    ("É=1", .badName(line: 1)),
    ("A=1\nB=\"2\nC=3\n", .unclosedQuote(line: 2)),
    (#"A="b\""#, .unclosedQuote(line: 1)),
    ("A='it's'", .textAfterQuote(line: 1)),
    ("A=\"1\nB=\"2\"", .textAfterQuote(line: 1)),
    ("A=1\n# \0", .nulByte(line: 2)),
  ])
  func aFaultNamesItsLineAndCause(text: String, fault: EnvFile.Fault) {
    #expect(throws: fault) { try read(text) }
  }

  @Test(arguments: [[0xFF, 0xFE, 0x41, 0], [0xFE, 0xFF, 0, 0x41]] as [[UInt8]])
  func utf16IsNamedAsTheCause(bytes: [UInt8]) {
    #expect(throws: EnvFile.Fault.isUTF16) { try EnvFile.assignments(in: Secret(bytes)) }
  }

  @Test func randomVariablesComeBackFromEveryStyleOfFile() throws {
    var writer = RandomEnvFileWriter(seed: 1)
    for _ in 0..<500 {
      let (file, assignments) = writer.nextFile()
      #expect(try read(file) == assignments, "\(file.debugDescription)")
    }
  }
}
