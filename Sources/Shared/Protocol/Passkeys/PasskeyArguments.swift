import FingerKeyCore
import FingerKeyDBus
import FingerKeyMessages

/// The checks that several methods for passkeys have in common.
package enum PasskeyArguments {
  /// The size of the hash of a client's data, and of a salt.
  package static let hashSize: Int = 32

  /// A site's name is shown as it is. Browsers send an international name in its ASCII form.
  package static func checkSite(_ site: String) throws(Refusal) {
    let visibleASCII = UInt8(ascii: "!")...UInt8(ascii: "~")
    let invalid = Refusal(.invalid, PasskeyMessage.invalidSite(limit: Limits.text))
    guard (1...Limits.text).contains(site.utf8.count) else { throw invalid }
    guard site.utf8.allSatisfy(visibleASCII.contains) else { throw invalid }
  }

  static func invalid(_ name: some RawRepresentable<String>) -> Refusal {
    Refusal(.invalid, PasskeyMessage.invalidArgument(name: name.rawValue))
  }
}

extension CallArguments {
  package func site() throws(Refusal) -> String {
    let site = value(of: .site)?.string ?? ""
    try PasskeyArguments.checkSite(site)
    return site
  }

  /// The passkeys that the call names. Nil names none in particular.
  package var passkeyIDs: [[UInt8]]? {
    options.byteStrings(.ids)
  }

  func clientDataHash() throws(Refusal) -> [UInt8] {
    guard let hash = value(of: .hash)?.bytes, hash.count == PasskeyArguments.hashSize else {
      throw PasskeyArguments.invalid(InputName.hash)
    }
    return hash.unprotectedBytes
  }
}

extension BusValue {
  /// Bytes that are no secret.
  package static func data(_ bytes: [UInt8]) -> BusValue {
    .bytes(Secret(bytes))
  }

  package static func passkeyIDs(_ ids: [[UInt8]]) -> BusValue {
    .array(of: "ay", ids.map(data))
  }
}
