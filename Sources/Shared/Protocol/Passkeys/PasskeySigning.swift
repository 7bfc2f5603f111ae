import FingerKeyCore
import FingerKeyDBus

/// The arguments of `SignWithPasskeys`.
package struct PasskeySigning: Equatable, Sendable {
  /// The input of the extension hmac-secret. Its output is part of what is signed, so the service encrypts it.
  package struct HMACInput: Equatable, Sendable {
    /// One or two salts of 32 bytes.
    package let salts: Secret
    /// The AES key that the client has agreed on.
    package let outputKey: Secret
    package let pinProtocol: Int

    package init(salts: Secret, outputKey: Secret, pinProtocol: Int) {
      self.salts = salts
      self.outputKey = outputKey
      self.pinProtocol = pinProtocol
    }
  }

  package static let sizesOfSalts: [Int] = [PasskeyArguments.hashSize, 2 * PasskeyArguments.hashSize]

  package let site: String
  package let clientDataHash: [UInt8]
  /// One of these signs. Without them, each discoverable passkey for the site does.
  package var allowedIDs: [[UInt8]]?
  package var hmacInput: HMACInput?

  package init(site: String, clientDataHash: [UInt8]) {
    self.site = site
    self.clientDataHash = clientDataHash
  }

  package init(_ arguments: CallArguments) throws(Refusal) {
    self.init(site: try arguments.site(), clientDataHash: try arguments.clientDataHash())
    allowedIDs = arguments.passkeyIDs

    let options = arguments.options
    guard let salts = options.bytes(.salts) else { return }
    guard Self.sizesOfSalts.contains(salts.count) else { throw PasskeyArguments.invalid(MethodOption.salts) }
    guard let key = options.bytes(.outputKey) else { throw PasskeyArguments.invalid(MethodOption.outputKey) }
    guard let version = options.number(.pinProtocol) else { throw PasskeyArguments.invalid(MethodOption.pinProtocol) }
    hmacInput = HMACInput(salts: salts, outputKey: key, pinProtocol: version)
  }

  package var values: [BusValue] {
    [.string(site), .data(clientDataHash)]
  }

  package var options: BusDictionary {
    var options = BusDictionary()
    options[option: .ids] = allowedIDs.map(BusValue.passkeyIDs)
    guard let hmacInput else { return options }
    options[option: .salts] = .bytes(hmacInput.salts)
    options[option: .outputKey] = .bytes(hmacInput.outputKey)
    options[option: .pinProtocol] = .count(hmacInput.pinProtocol)
    return options
  }
}
