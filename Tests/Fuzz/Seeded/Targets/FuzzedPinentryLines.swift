import FingerKeyCore
import FingerKeySecretFormats

/// Lines are passed on unchanged however they arrive, and any passphrase comes back from its data line.
/// A stored passphrase is given only with gpg-agent's permission, and only once without a reset.
enum FuzzedPinentryLines: FuzzedParser {
  static var seeds: [String] {
    let key = "n/" + String(repeating: "A1", count: 20)
    let start = "OPTION allow-external-password-cache\nOPTION owner=42/1000 host\nSETKEYINFO \(key)\n"
    return [
      start + "SETDESC Unlock%0A%22Zo%C3%AB%22%0A\nGETPIN\nSETERROR Bad\nGETPIN\nBYE\n",
      start + "# comment\r\nSETREPEAT\nGETPIN\nRESET\nCLEARPASSPHRASE \(key)\n",
    ]
  }

  static func invariantHolds(for input: [UInt8]) -> Bool {
    let whole = lines(in: input, pieceSize: max(input.count, 1))
    guard whole.map(\.bytes) == lines(in: input, pieceSize: 7).map(\.bytes) else { return false }
    guard input.starts(with: Secret(joining: whole.map(\.bytes)).unprotectedBytes) else { return false }
    return dataComesBack(input) && releasesOnlyWhenAllowed(whole)
  }

  private static func lines(in input: [UInt8], pieceSize: Int) -> [AssuanLine] {
    var buffer = AssuanLineBuffer()
    var lines: [AssuanLine] = []
    for start in stride(from: 0, to: input.count, by: pieceSize) {
      buffer.append(Secret(input[start...].prefix(pieceSize)))
      do {
        while let line = try buffer.takeLine() {
          lines.append(line)
        }
      } catch {
        break
      }
    }
    return lines
  }

  private static func dataComesBack(_ data: [UInt8]) -> Bool {
    guard let line = AssuanLine(data: Secret(data)) else { return data.count * 3 + 2 > AssuanLineBuffer.lineLimit }
    let received = lines(in: line.bytes.unprotectedBytes, pieceSize: line.bytes.count)
    return received.map(\.keyword) == [.data] && received.map(\.argument) == [Secret(data)]
  }

  private static func releasesOnlyWhenAllowed(_ commands: [AssuanLine]) -> Bool {
    var dialogue = PinentryDialogue()
    var isAllowed = false
    var mustBeTyped = false
    for command in commands {
      _ = dialogue.receive(command)
      switch command.keyword {
      case .option where command.argument.revealText().hasPrefix("allow-external-password-cache"):
        isAllowed = true
      case .reset:
        mustBeTyped = false
      case .setError, .setRepeat:
        mustBeTyped = true
      case .getPIN:
        guard let question = dialogue.questionForStoredPassphrase else { continue }
        guard isAllowed, !mustBeTyped, question.clientPID > 0 else { return false }
        guard hasNoControlCharacter(question.keyName), question.keyName.utf8.count <= 200 else { return false }
        dialogue.recordRelease(for: question)
        mustBeTyped = true
      default:
        break
      }
    }
    // Nothing was typed.
    return dialogue.acceptedPassphrase == nil
  }
}
