import FingerKeyCore
import FingerKeySecretFormats

/// A fault names a line that exists. Otherwise each assignment is fit for an environment, and survives being quoted.
enum FuzzedEnvFile: FuzzedParser {
  static var seeds: [String] {
    [
      "\u{FEFF}# keys\r\nexport A = b # c\r\nEMPTY=\r\n",
      "PEM=\"one\ntwo\\n\\\"\\\\\" # c\nB='it\\'s $HOME'",
      "export=1\nURL=https://example.org/#a=b\n",
    ]
  }

  static func invariantHolds(for input: [UInt8]) -> Bool {
    let assignments: [Secret]
    do {
      assignments = try EnvFile.assignments(in: Secret(input))
    } catch {
      guard let line = line(of: error) else { return true }
      let lineEnds = input.count { "\r\n".utf8.contains($0) }
      return (1...lineEnds + 1).contains(line)
    }
    if input.contains(0) { return false }
    var rewritten: [UInt8] = []
    for assignment in assignments.map(\.unprotectedBytes) {
      guard let equalsSign = assignment.firstIndex(of: UInt8(ascii: "=")), equalsSign > 0 else { return false }
      rewritten += assignment[...equalsSign] + quoted(assignment[(equalsSign + 1)...])
    }
    return (try? EnvFile.assignments(in: Secret(rewritten))) == assignments
  }

  private static func quoted(_ value: ArraySlice<UInt8>) -> [UInt8] {
    let escaped = value.flatMap { byte -> [UInt8] in
      if byte == UInt8(ascii: "\r") { return Array("\\r".utf8) }
      return "\\\"".utf8.contains(byte) ? [UInt8(ascii: "\\"), byte] : [byte]
    }
    return Array("\"".utf8) + escaped + Array("\"\n".utf8)
  }

  private static func line(of fault: EnvFile.Fault) -> Int? {
    switch fault {
    case .isUTF16: nil
    case .nulByte(let line), .badName(let line), .noEqualsSign(let line): line
    case .unclosedQuote(let line), .textAfterQuote(let line): line
    }
  }
}
