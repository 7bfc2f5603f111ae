import FingerKeyPAMConfiguration

/// Finds a setting of pam_faillock in the way that the module does.
enum FaillockSettings {
  private static let defaultTallyFolder: String = "/var/run/faillock"
  private static let defaultFiles: [String] = ["/etc/security/faillock.conf", "/usr/etc/security/faillock.conf"]

  /// The folder in which a rule with these arguments keeps each user's failures.
  ///
  /// - Parameter read: Returns the text of the file at a path, or nil if there is none.
  static func tallyFolder(arguments: [String], reading read: (String) -> String?) -> String {
    if let folder = lastValue(after: "dir=", in: arguments) { return folder }

    var paths = defaultFiles
    if let path = lastValue(after: "conf=", in: arguments) {
      paths = [path]
    }
    guard let text = paths.compactMap(read).first else { return defaultTallyFolder }
    let folders = text.split(separator: "\n").compactMap(folder)
    return folders.last ?? defaultTallyFolder
  }

  private static func lastValue(after prefix: String, in arguments: [String]) -> String? {
    let plainArguments = arguments.map(PasswordStack.plainForm)
    guard let argument = plainArguments.last(where: { $0.hasPrefix(prefix) }) else { return nil }
    return String(argument.dropFirst(prefix.count))
  }

  /// Reads a line such as `dir = /var/lib/faillock`. The module also accepts it without the `=`.
  private static func folder(inLine line: Substring) -> String? {
    let code = line.prefix { $0 != "#" }.drop(while: \.isWhitespace)
    let key = code.prefix { !isSeparator($0) }
    guard key == "dir" else { return nil }

    var value = code.dropFirst(key.count).drop(while: isSeparator)
    while let last = value.last, last.isWhitespace {
      value.removeLast()
    }
    guard value.hasPrefix("/") else { return nil }
    return String(value)
  }

  private static func isSeparator(_ character: Character) -> Bool {
    character == "=" || character.isWhitespace
  }
}
