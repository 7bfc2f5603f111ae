import FingerKeyCore
import FingerKeySecretFormats
import FingerKeySystem
import Glibc

/// A connection to gpg-agent, or to the real pinentry.
@EventLoop
final class AssuanChannel {
  /// The other side has gone, or the task was cancelled.
  struct Closed: Error {}

  private let input: Descriptor
  private let output: Descriptor
  private var buffer: AssuanLineBuffer = AssuanLineBuffer()

  init(input: Descriptor, output: Descriptor) {
    self.input = input
    self.output = output
  }

  /// Waits for the next line that is not empty or a comment.
  ///
  /// - Throws: `Closed`, or `AssuanLineBuffer.LineTooLong`.
  func receive() async throws -> AssuanLine {
    while true {
      guard let line = try buffer.takeLine() else {
        buffer.append(try await readSome())
        continue
      }
      if !line.isIgnored { return line }
    }
  }

  func send(_ line: AssuanLine) throws(Closed) {
    do {
      try output.write(line.bytes)
    } catch {
      throw Closed()
    }
  }

  func close() {
    input.close()
    output.close()
  }

  private func readSome() async throws(Closed) -> Secret {
    guard await input.waitForInput() else { throw Closed() }
    let bytes = Secret(capacity: AssuanLineBuffer.lineLimit) { read(input.number, $0.baseAddress, $0.count) }
    if bytes.isEmpty { throw Closed() }
    return bytes
  }
}
