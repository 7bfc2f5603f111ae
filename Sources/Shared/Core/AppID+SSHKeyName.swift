import FingerKeyMessages

extension AppID {
  private static let longestKeyName: Int = 64

  /// The name of an SSH key. It is safe as a file name, as an argument, and in `authorized_keys`.
  package init(sshKeyName name: String) throws(Refusal) {
    let isAlphanumeric = { (character: Character) in character.isASCII && (character.isLetter || character.isNumber) }
    let invalid = Refusal(.invalid, SSHKeyMessage.invalidName(limit: Self.longestKeyName))
    guard let first = name.first, isAlphanumeric(first) else { throw invalid }
    guard name.utf8.count <= Self.longestKeyName else { throw invalid }
    guard name.allSatisfy({ isAlphanumeric($0) || "._-@+".contains($0) }) else { throw invalid }
    try self.init(validating: name)
  }
}
