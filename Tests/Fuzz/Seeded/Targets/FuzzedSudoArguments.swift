/// `sudo -S` reads the password from standard input, so it never gets our prompt, whatever follows.
enum FuzzedSudoArguments: FuzzedParser {
  static var seeds: [String] {
    ["-u\0root\0--preserve-env=A\0A=b\0-hx\0-EH\0--chd\0/\0--\0id\0"]
  }

  static func invariantHolds(for input: [UInt8]) -> Bool {
    let anyCommandLine = Array("sudo\0".utf8) + input
    _ = SudoArguments.usesUsualPrompt(anyCommandLine)

    let readingStandardInput = Array("sudo\0-S\0".utf8) + input
    return !SudoArguments.usesUsualPrompt(readingStandardInput)
  }
}
