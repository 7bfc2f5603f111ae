/// A word of a client's command line that may name the host. Only `known_hosts` can confirm it.
package struct HostNameGuess: Equatable, Sendable {
  package static let limit: Int = 6
  private static let longestName: Int = 253
  private static let defaultPort: UInt16 = 22
  private static let scheme: String = "ssh://"

  package let name: String
  private let port: UInt16

  /// The form in which `known_hosts` has the name.
  package var knownHostsName: String {
    port == Self.defaultPort ? name : "[\(name)]:\(port)"
  }

  /// The first few words that could be a host, in their order.
  ///
  /// - Parameter arguments: The command line without the program's name.
  package static func all(in arguments: [String]) -> [HostNameGuess] {
    let port = portOption(in: arguments) ?? defaultPort
    var guesses: [HostNameGuess] = []
    for word in arguments where guesses.count < limit {
      guard let guess = HostNameGuess(word: word, port: port) else { continue }
      if guesses.contains(guess) { continue }
      guesses.append(guess)
    }
    return guesses
  }

  /// Reads `[user@]host` or `ssh://[user@]host[:port]`.
  private init?(word: String, port commonPort: UInt16) {
    var host = word[...]
    var ownPort: UInt16?
    if host.hasPrefix(Self.scheme) {
      host = host.dropFirst(Self.scheme.count)
      if let colon = host.lastIndex(of: ":") {
        ownPort = UInt16(host[colon...].dropFirst())
        host = host[..<colon]
      }
    }
    if let at = host.lastIndex(of: "@") {
      host = host[at...].dropFirst()
    }
    guard Self.couldBeHost(host) else { return nil }
    name = host.lowercased()
    port = ownPort ?? commonPort
  }

  private static func couldBeHost(_ word: Substring) -> Bool {
    guard word.utf8.count <= longestName else { return false }
    if word.hasPrefix("-") { return false }
    // This also leaves out an empty word.
    if word.allSatisfy(\.isNumber) { return false }
    return word.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || ".-_:".contains($0)) }
  }

  private static func portOption(in arguments: [String]) -> UInt16? {
    for (word, next) in zip(arguments, arguments.dropFirst() + [""]) where word.hasPrefix("-p") {
      let value = word == "-p" ? next : String(word.dropFirst("-p".count))
      return UInt16(value)
    }
    return nil
  }
}
