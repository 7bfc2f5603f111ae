import FingerKeyCore
import FingerKeyDBus

/// The arguments of `CreatePasskey`.
package struct PasskeyCreation: Equatable, Sendable {
  /// The levels of the extension credProtect. The highest hides a passkey from a program that only probes for it.
  package static let protectionLevels: ClosedRange<Int> = 1...3

  package let site: String
  package let clientDataHash: [UInt8]
  /// The site's own id for the account.
  package let userHandle: [UInt8]
  package var account: String = ""
  package var displayName: String = ""
  /// Whether the passkey signs in without the site naming it first.
  package var isDiscoverable: Bool = false
  package var protectionLevel: Int?
  /// Whether the response should say that the passkey has an HMAC secret. Each passkey has one.
  package var asksForHMACSecret: Bool = false
  /// Nothing is created if one of these is a passkey for the site.
  package var excludedIDs: [[UInt8]]?

  package init(site: String, clientDataHash: [UInt8], userHandle: [UInt8]) {
    self.site = site
    self.clientDataHash = clientDataHash
    self.userHandle = userHandle
  }

  package init(_ arguments: CallArguments) throws(Refusal) {
    let options = arguments.options
    let userHandle = options.bytes(.userHandle)?.unprotectedBytes ?? []
    guard userHandle.count <= Limits.userHandle else { throw PasskeyArguments.invalid(MethodOption.userHandle) }
    self.init(site: try arguments.site(), clientDataHash: try arguments.clientDataHash(), userHandle: userHandle)
    account = options.text(.account) ?? ""
    displayName = options.text(.displayName) ?? ""
    isDiscoverable = options.flag(.discoverable) ?? false
    asksForHMACSecret = options.flag(.hmacSecret) ?? false
    excludedIDs = arguments.passkeyIDs
    protectionLevel = options.number(.protectionLevel)
    if let protectionLevel, !Self.protectionLevels.contains(protectionLevel) {
      throw PasskeyArguments.invalid(MethodOption.protectionLevel)
    }
  }

  package var values: [BusValue] {
    [.string(site), .data(clientDataHash)]
  }

  package var options: BusDictionary {
    var options = BusDictionary()
    options[option: .userHandle] = userHandle.isEmpty ? nil : .data(userHandle)
    options[option: .account] = .string(account)
    options[option: .displayName] = .string(displayName)
    options[option: .discoverable] = .bool(isDiscoverable)
    options[option: .protectionLevel] = protectionLevel.map(BusValue.count)
    options[option: .hmacSecret] = .bool(asksForHMACSecret)
    options[option: .ids] = excludedIDs.map(BusValue.passkeyIDs)
    return options
  }
}
