/// A line of the form `name = value` in a locker's configuration file.
struct ConfigAssignment {
  let name: String
  let value: String

  /// Fails if the line has no equals sign.
  init?(_ line: String) {
    guard let equalsSign = line.firstIndex(of: "=") else { return nil }
    name = line[..<equalsSign].withoutOuterSpace
    value = line[equalsSign...].dropFirst().withoutOuterSpace
  }
}

extension StringProtocol {
  /// The text without the white space at its ends. As in the lockers, only ASCII counts as white space.
  var withoutOuterSpace: String {
    let isText: (Character) -> Bool = { !($0.isASCII && $0.isWhitespace) }
    guard let first = firstIndex(where: isText), let last = lastIndex(where: isText) else { return "" }
    return String(self[first...last])
  }
}
