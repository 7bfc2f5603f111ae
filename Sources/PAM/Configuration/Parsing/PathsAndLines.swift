/// One line of a file, without its line feed. It need not be UTF-8.
typealias FileLine = ArraySlice<UInt8>

let lineFeed: UInt8 = UInt8(ascii: "\n")
let carriageReturn: UInt8 = UInt8(ascii: "\r")
let commentSign: UInt8 = UInt8(ascii: "#")

extension [UInt8] {
  /// The lines of a file. Joined with line feeds, they give the same bytes again.
  var lines: [FileLine] {
    split(separator: lineFeed, omittingEmptySubsequences: false)
  }
}

extension String {
  /// Decodes UTF-8, and replaces the bytes that are not valid.
  init(lossy bytes: some Collection<UInt8>) {
    self.init(decoding: bytes, as: UTF8.self)
  }

  /// The name at the end of this path.
  var lastComponent: String {
    guard let name = split(separator: "/").last else { return self }
    return String(name)
  }

  /// The folder that contains this absolute path.
  var folder: String {
    let parents = split(separator: "/").dropLast()
    return "/" + parents.joined(separator: "/")
  }

  /// Whether this is the name of an editor's backup or of a temporary file. pam-auth-update ignores such files.
  var isBackupName: Bool {
    hasSuffix("~")
  }
}
