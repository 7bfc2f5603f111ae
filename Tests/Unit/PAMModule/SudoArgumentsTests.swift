import Testing

struct SudoArgumentsTests {
  @Test(arguments: [
    "",
    "ls",
    "-v",
    "-i",
    "-k ls",
    "-Eu root ls",
    "-uroot ls",
    "--user root ls",
    "--user=root ls",
    "--login",
    "--preserve-env=PATH ls",
    "A=1 -H ls",
    "-h box -l",
    "--no-update ls",
  ])
  func ordinaryOptionsLeaveTheUsualPrompt(line: String) {
    #expect(usesUsualPrompt(words(line)))
  }

  @Test(arguments: [
    "-S ls",
    "-A ls",
    "-n ls",
    "-p x ls",
    "-px ls",
    "-kS ls",
    "-Sk ls",
    "-u root -S ls",
    "-uroot -S ls",
    "--stdin ls",
    "--askpass ls",
    "--non-interactive ls",
    "--prompt=x ls",
    "--prompt x ls",
    "--std ls",
    "--non ls",
    "A=1 -S ls",
    "--user root -S ls",
    "--us root -S ls",
    "--user=root -S ls",
    "--login -S",
    "--login-class x -S ls",
    "--preserve-env -S ls",
    "-h box -S -l",
    "-hbox -S -l",
    "-h -S",
    "-C 3 -D / -g adm -T 5 -n ls",
  ])
  func optionsThatSupplyThePasswordReplaceThePrompt(line: String) {
    #expect(!usesUsualPrompt(words(line)))
  }

  @Test(arguments: [
    "ls -S",
    "-- -S",
    "-u root ls -n",
    "/opt/a=b -S",
    "=a -S",
    "- -S",
    "-i grep -A 3",
  ])
  func optionsOfTheCommandAreNotReadAsSudoOptions(line: String) {
    #expect(usesUsualPrompt(words(line)))
  }

  @Test(arguments: [
    "-u -S ls",
    "-uSam ls",
    "-ku -n ls",
    "--user -S ls",
    "--user=-S ls",
    "-hSierra -l",
    "--chd -p ls",
  ])
  func valuesAreNotReadAsOptions(line: String) {
    #expect(usesUsualPrompt(words(line)))
  }

  @Test(arguments: [
    "-Z ls",
    "-kZ ls",
    "--frobnicate ls",
    "--pr x ls",
    "--=x ls",
    "--users root ls",
  ])
  func unknownAndAmbiguousOptionsGetNoFinger(line: String) {
    #expect(!usesUsualPrompt(words(line)))
  }

  @Test func anEmptyValueIsStillAValue() {
    #expect(usesUsualPrompt(["-u", "", "ls", "-S"]))
    #expect(!usesUsualPrompt(["-u", "", "-S", "ls"]))
  }

  @Test func aTruncatedCommandLineIsReadUpToItsEnd() {
    let whole = Array("sudo\0-u\0root\0-S\0ls\0".utf8)
    let shortestWithOption = "sudo\0-u\0root\0-S".utf8.count
    for length in 0...whole.count {
      let truncated = Array(whole[..<length])
      let lacksOption = length < shortestWithOption
      #expect(SudoArguments.usesUsualPrompt(truncated) == lacksOption)
    }
  }

  private func usesUsualPrompt(_ arguments: [String]) -> Bool {
    var commandLine: [UInt8] = []
    for word in ["sudo"] + arguments {
      commandLine += word.utf8
      commandLine.append(0)
    }
    return SudoArguments.usesUsualPrompt(commandLine)
  }

  private func words(_ line: String) -> [String] {
    line.split(separator: " ").map(String.init)
  }
}
