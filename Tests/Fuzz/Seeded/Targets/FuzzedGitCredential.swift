enum FuzzedGitCredential: FuzzedParser {
  static var seeds: [String] { ["a"] }
  static func invariantHolds(for input: [UInt8]) -> Bool { true }
}
