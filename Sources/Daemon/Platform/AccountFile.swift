import FingerKeyCore
import FingerKeySystem

/// One of the local account files. It is read directly, so no directory server is asked.
enum AccountFile: String {
  case passwd = "/etc/passwd"
  case shadow = "/etc/shadow"

  var path: String { rawValue }

  /// Whether the file has a line for this user. It reads a file of any length, block by block.
  func hasLine(for name: String) throws(Errno) -> Bool {
    let file = try File(path)
    var search = LineSearch(name: name)
    while true {
      let block = try file.readBlock()
      if block.isEmpty { return false }
      if search.advance(through: block) { return true }
    }
  }
}

/// Searches for a line that starts with `NAME:`. A match can continue from one block to the next.
private struct LineSearch {
  private let pattern: [UInt8]
  /// How many bytes of the pattern have matched. The start of the file counts as a line end.
  private var matchedCount: Int = 1

  init(name: String) {
    pattern = Array("\n\(name):".utf8)
  }

  /// Reads the next block of the file, and returns true as soon as the line is found.
  mutating func advance(through block: Secret) -> Bool {
    block.withBytes { bytes in
      for byte in bytes {
        if byte != pattern[matchedCount] {
          matchedCount = 0
        }
        // The byte that ended one match may be the line end that starts the next.
        if byte == pattern[matchedCount] {
          matchedCount += 1
        }
        if matchedCount == pattern.count { return true }
      }
      return false
    }
  }
}
