import FingerKeyCore
import FingerKeyDBus
import FingerKeyMessages

/// A call's options. Each has a known key and the right type, and is within its limit.
package struct MethodOptions: Sendable {
  /// How many characters of an unknown key a refusal repeats.
  private static let longestQuotedKey: Int = 40

  private var values: [MethodOption: BusValue] = [:]

  /// An unknown key is refused and not skipped, because it may ask for a protection that this
  /// version lacks.
  package init(_ given: BusDictionary, allowed: [MethodOption]) throws(Refusal) {
    for (key, value) in given {
      guard let option = MethodOption(rawValue: key), allowed.contains(option) else {
        throw Refusal(.invalid, Self.message(forUnknown: key, allowed: allowed))
      }
      try option.check(value)
      values[option] = value
    }
  }

  package func text(_ option: MethodOption) -> String? {
    values[option]?.string
  }

  package func number(_ option: MethodOption) -> Int? {
    values[option]?.integer
  }

  package func bytes(_ option: MethodOption) -> Secret? {
    values[option]?.bytes
  }

  package func byteStrings(_ option: MethodOption) -> [[UInt8]]? {
    values[option]?.array?.compactMap { $0.bytes?.unprotectedBytes }
  }

  package func flag(_ option: MethodOption) -> Bool? {
    values[option]?.bool
  }

  private static func message(forUnknown key: String, allowed: [MethodOption]) -> Message {
    let quotedKey = String(key.prefix(longestQuotedKey))
    guard let nearest = key.nearest(in: allowed.map(\.rawValue)) else {
      return RequestMessage.unknownOption(option: quotedKey)
    }
    return RequestMessage.misspelledOption(option: quotedKey, nearest: nearest)
  }
}
