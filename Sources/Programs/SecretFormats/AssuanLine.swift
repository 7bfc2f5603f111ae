import FingerKeyCore

/// One line of Assuan: a keyword, and perhaps a space and an argument. The argument may be a passphrase.
package struct AssuanLine: Sendable {
  /// The keywords that matter here. Any other line is only passed on.
  package enum Keyword: String, CaseIterable, Sendable {
    case ok = "OK"
    case error = "ERR"
    case status = "S"
    case data = "D"
    case inquire = "INQUIRE"
    case end = "END"
    case cancel = "CAN"
    case bye = "BYE"
    case reset = "RESET"
    case option = "OPTION"
    case setKeyInfo = "SETKEYINFO"
    case setDescription = "SETDESC"
    case setError = "SETERROR"
    case setRepeat = "SETREPEAT"
    case getPIN = "GETPIN"
    case clearPassphrase = "CLEARPASSPHRASE"
  }

  package static let ok: AssuanLine = AssuanLine(Secret("OK"))
  // The numbers are libgpg-error's. gpg-agent shows its own text for each.
  package static let noPinentry: AssuanLine = AssuanLine(Secret("ERR 85 No pinentry"))
  package static let cancelled: AssuanLine = AssuanLine(Secret("ERR 99 Operation cancelled"))
  package static let lineTooLong: AssuanLine = AssuanLine(Secret("ERR 263 Line too long"))

  private static let escapeLength: Int = 3

  package let keyword: Keyword?
  private let text: Secret
  private let rawArgument: Secret

  package init(_ text: Secret) {
    self.text = text
    let endsWithReturn = text.byte(at: text.count - 1) == ASCII.carriageReturn
    let content = endsWithReturn ? text.part(0..<text.count - 1) : text
    let (word, argument) = content.split(atFirst: ASCII.space) ?? (content, Secret([]))
    keyword = Keyword(rawValue: word.revealText().uppercased())
    rawArgument = argument
  }

  /// A data line. It fails if the data does not fit into one line.
  package init?(data: Secret) {
    let text = Secret(limit: AssuanLineBuffer.lineLimit + 1) { append in
      "D ".utf8.forEach(append)
      data.withBytes { bytes in
        for byte in bytes {
          if byte == ASCII.percent || ASCII.isLineEnd(byte) {
            ASCII.percentEscape(of: byte).forEach(append)
          } else {
            append(byte)
          }
        }
      }
    }
    guard text.count <= AssuanLineBuffer.lineLimit else { return nil }
    self.init(text)
  }

  /// The line as it is sent.
  package var bytes: Secret {
    Secret(joining: [text, Secret([ASCII.lineFeed])])
  }

  /// Whether this is an empty line or a comment. Those get no answer.
  package var isIgnored: Bool {
    if text.isEmpty || text == Secret([ASCII.carriageReturn]) { return true }
    return text.byte(at: 0) == ASCII.numberSign
  }

  /// The argument, with its percent escapes decoded.
  package var argument: Secret {
    Secret(limit: rawArgument.count) { append in
      var index = 0
      while let byte = rawArgument.byte(at: index) {
        let escaped = escapedByte(at: index)
        append(escaped ?? byte)
        index += escaped == nil ? 1 : Self.escapeLength
      }
    }
  }

  private func escapedByte(at index: Int) -> UInt8? {
    guard rawArgument.byte(at: index) == ASCII.percent else { return nil }
    guard let high = rawArgument.byte(at: index + 1).flatMap(ASCII.hexValue) else { return nil }
    guard let low = rawArgument.byte(at: index + 2).flatMap(ASCII.hexValue) else { return nil }
    return high << 4 | low
  }
}
