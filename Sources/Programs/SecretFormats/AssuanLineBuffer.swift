import FingerKeyCore

/// Cuts a stream into the lines of Assuan, the protocol between gpg-agent and a pinentry.
package struct AssuanLineBuffer {
  package struct LineTooLong: Error {}

  /// The most bytes in a line, without its line feed.
  package static let lineLimit: Int = 1000

  private var pending: Secret = Secret([])

  package init() {}

  package mutating func append(_ bytes: Secret) {
    pending = Secret(joining: [pending, bytes])
  }

  /// Takes the next line, or returns nil if more bytes are needed. It throws as soon as a line cannot fit the limit.
  package mutating func takeLine() throws(LineTooLong) -> AssuanLine? {
    guard let (line, rest) = pending.split(atFirst: ASCII.lineFeed) else {
      guard pending.count <= Self.lineLimit else { throw LineTooLong() }
      return nil
    }
    guard line.count <= Self.lineLimit else { throw LineTooLong() }
    pending = rest
    return AssuanLine(line)
  }
}
