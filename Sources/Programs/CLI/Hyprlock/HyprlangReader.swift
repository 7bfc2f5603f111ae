import FingerKeyCore
import FingerKeyMessages
import FingerKeySystem
import Glibc

/// Finds the lines that set some options in a configuration in hyprlang, the language of hyprlock.conf.
///
/// An option such as `a:b:c` can be set under that name, or as `c` inside the blocks `a {` and `b {`, or as a mixture.
struct HyprlangReader {
  /// One line that sets a wanted option.
  struct HyprlangSetting: Equatable {
    let option: String
    let value: String
    let path: String
    let lineNumber: Int
  }

  // A configuration past one of these limits is refused. All files together may have `ConfigFolders.sizeLimit` bytes.
  private static let mostFiles: Int = 64
  private static let mostOpenBlocks: Int = 16
  private static let mostVariables: Int = 1024
  private static let mostSettings: Int = 1024
  /// Each further level with a wildcard could multiply the number of folders to search.
  private static let mostWildcardLevels: Int = 2

  /// The lines that were found, in the order in which hyprlock reads them.
  private(set) var settings: [HyprlangSetting] = []

  private let options: [String]
  private let home: String
  private var variables: HyprlangVariables
  private var openBlocks: [String] = []
  /// For each `# hyprlang if` that has not ended, whether its condition holds.
  private var conditions: [Bool] = []
  private var filesLeft: Int = mostFiles
  private var bytesLeft: Int = ConfigFolders.sizeLimit

  init(options: [String], folders: ConfigFolders) {
    self.options = options
    home = folders.home ?? ""
    variables = HyprlangVariables(environment: folders.variable)
  }

  mutating func read(_ path: String) throws(Refusal) {
    var rest = try readLines(of: path).enumerated().map { (number: $0 + 1, bytes: $1) }[...]
    while let first = rest.popFirst() {
      var bytes = first.bytes
      // A backslash at the end joins a line with the next one.
      while bytes.last == UInt8(ascii: "\\"), let next = rest.popFirst() {
        bytes.removeLast()
        while bytes.last == UInt8(ascii: " ") || bytes.last == UInt8(ascii: "\t") {
          bytes.removeLast()
        }
        bytes += next.bytes
      }
      try readLine(String(decoding: bytes, as: UTF8.self).withoutOuterSpace, path: path, number: first.number)
      guard isWithinLimits else { throw Self.tooLarge(path) }
    }
    openBlocks = []
  }

  private var isWithinLimits: Bool {
    if openBlocks.count > Self.mostOpenBlocks { return false }
    if variables.count > Self.mostVariables { return false }
    return settings.count <= Self.mostSettings
  }

  private mutating func readLines(of path: String) throws(Refusal) -> [[UInt8]] {
    guard filesLeft > 0, bytesLeft > 0 else { throw Self.tooLarge(path) }
    filesLeft -= 1
    do {
      let lines = try ConfigFolders.lines(ofFile: path, limit: bytesLeft)
      bytesLeft -= lines.reduce(0) { $0 + $1.count + 1 }
      return lines
    } catch {
      if error.code == EFBIG { throw Self.tooLarge(path) }
      throw Refusal(.invalid, LockerMessage.configIsUnreadable(path: path, error: error.description))
    }
  }

  private mutating func readLine(_ wholeLine: String, path: String, number: Int) throws(Refusal) {
    if wholeLine.hasPrefix("#") {
      readDirective(in: wholeLine.dropFirst())
      return
    }
    // As in hyprlang, only the innermost condition counts.
    guard conditions.last ?? true else { return }

    let line = Self.withoutComment(wholeLine).withoutOuterSpace
    guard let assignment = ConfigAssignment(line) else {
      readBlockMark(line)
      return
    }
    if assignment.name.hasPrefix("$") {
      variables.define(String(assignment.name.dropFirst()), as: assignment.value)
      return
    }
    let name = variables.expanding(assignment.name)
    if name == "source" {
      try readSources(variables.expanding(assignment.value), namedIn: path)
      return
    }
    let option = (openBlocks + [name]).joined(separator: ":")
    guard options.contains(option) else { return }
    let value = variables.expanding(assignment.value)
    settings.append(HyprlangSetting(option: option, value: value, path: path, lineNumber: number))
  }

  private mutating func readBlockMark(_ line: String) {
    if line == "}" {
      _ = openBlocks.popLast()
    } else if line.hasSuffix("{"), !line.contains("}") {
      // The name is repeated for every line of the block, and no block that matters has a long one.
      let longestName = 64
      openBlocks.append(String(line.dropLast().withoutOuterSpace.prefix(longestName)))
    }
  }

  /// Reads `hyprlang if NAME`, `hyprlang if !NAME` and `hyprlang endif`. Any other comment means nothing.
  private mutating func readDirective(in comment: Substring) {
    var words = comment.split(maxSplits: 3, whereSeparator: \.isWhitespace)[...]
    guard words.popFirst() == "hyprlang" else { return }
    let keyword = words.popFirst()
    if keyword == "endif" {
      _ = conditions.popLast()
    }
    guard keyword == "if", let operand = words.popFirst() else { return }
    let isNegated = operand.hasPrefix("!")
    let value = variables.value(of: String(operand.dropFirst(isNegated ? 1 : 0))) ?? ""
    conditions.append(value.isEmpty == isNegated)
  }

  /// Reads the files that a pattern names. As in hyprlock, it is no error if there is none.
  private mutating func readSources(_ pattern: String, namedIn path: String) throws(Refusal) {
    var fullPattern = pattern
    if pattern.hasPrefix("~/") {
      fullPattern = home + pattern.dropFirst()
    } else if !pattern.hasPrefix("/"), let lastSlash = path.lastIndex(of: "/") {
      fullPattern = path[...lastSlash] + pattern
    }
    let wildcardLevels = fullPattern.split(separator: "/").count { $0.contains(where: "*?[".contains) }
    guard wildcardLevels <= Self.mostWildcardLevels else { throw Self.tooLarge(path) }

    for source in Self.regularFiles(matching: fullPattern) {
      // A pattern such as `*.conf` also fits the file that it stands in.
      if Self.isSameFile(source, path) { continue }
      try read(source)
    }
  }

  /// `#` begins a comment, and `##` stands for one `#`.
  private static func withoutComment(_ line: String) -> String {
    var result = ""
    var rest = line[...]
    while let character = rest.popFirst() {
      if character == "#", rest.popFirst() != "#" { break }
      result.append(character)
    }
    return result
  }

  private static func regularFiles(matching pattern: String) -> [String] {
    var matches = glob_t()
    defer { globfree(&matches) }
    guard glob(pattern, 0, nil, &matches) == 0 else { return [] }
    let pointers = UnsafeBufferPointer(start: matches.gl_pathv, count: Int(matches.gl_pathc))
    let paths = pointers.compactMap(\.self).map { String(cString: $0) }
    return paths.filter { status(of: $0).st_mode & S_IFMT == S_IFREG }
  }

  private static func isSameFile(_ path: String, _ otherPath: String) -> Bool {
    let one = status(of: path)
    let other = status(of: otherPath)
    return one.st_dev == other.st_dev && one.st_ino == other.st_ino
  }

  /// Every field is zero if the file cannot be reached.
  private static func status(of path: String) -> stat {
    var status = stat()
    stat(path, &status)
    return status
  }

  private static func tooLarge(_ path: String) -> Refusal {
    Refusal(.tooLarge, LockerMessage.configIsTooLarge(path: path))
  }
}
