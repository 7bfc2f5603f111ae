import FingerKeyCBOR
import FingerKeyCrypto
import FingerKeyProtocol
import FingerKeyWebAuthn

/// The results of requests. The numbers of their members are those of CTAP 2.1, section 6.
enum Replies {
  typealias Reply = [CBOR: CBOR]

  private static let credentialType: CBOR = "public-key"
  private static let es256: CBOR = .integer(COSEKey.Algorithm.es256.rawValue)
  private static let credentialsInList: Int = 16
  private static let longestCredentialID: Int = 32
  /// uhid queues only 31 packets, and drops the rest if the unit has not been scheduled meanwhile.
  private static let advisedRequestSize: Int = 1800
  /// The DER form of r = 1 and s = 1, which signs nothing.
  private static let meaninglessSignature: [UInt8] = [0x30, 0x06, 0x02, 0x01, 0x01, 0x02, 0x01, 0x01]

  /// It is no platform authenticator, because Chromium then ignores it. It has no PIN.
  static let info: Reply = [
    1: .array(["FIDO_2_0", "FIDO_2_1"]),
    2: .array(["credProtect", "hmac-secret"]),
    3: .bytes(AuthenticatorData.aaguid),
    4: .map([
      "plat": .bool(false),
      "rk": .bool(true),
      "up": .bool(true),
      "uv": .bool(true),
      "pinUvAuthToken": .bool(true),
      "credMgmt": .bool(true),
    ]),
    5: .integer(advisedRequestSize),
    6: .array([.integer(PINProtocol.two.rawValue), .integer(PINProtocol.one.rawValue)]),
    7: .integer(credentialsInList),
    8: .integer(longestCredentialID),
    9: .array(["usb"]),
    10: .array([.map(["type": credentialType, "alg": es256])]),
  ]

  /// The new key has signed its own attestation.
  static func attestation(_ response: PasskeyResponse) -> Reply {
    [
      1: "packed",
      2: .bytes(response.authenticatorData),
      3: .map(["alg": es256, "sig": .bytes(response.signature)]),
    ]
  }

  /// The first has the number of all. The browser lets the user choose, unless our prompt has named the only account.
  static func assertions(_ responses: [PasskeyResponse], wereDiscovered: Bool) -> [Reply] {
    responses.enumerated().map { index, response in
      let passkey = response.passkey
      var reply: Reply = [
        1: descriptor(of: passkey.id),
        2: .bytes(response.authenticatorData),
        3: .bytes(response.signature),
      ]
      guard passkey.isDiscoverable else { return reply }
      reply[4] = wereDiscovered ? user(of: passkey) : .map(["id": .bytes(passkey.userHandle)])
      guard wereDiscovered, index == 0 else { return reply }
      if responses.count > 1 {
        reply[5] = .integer(responses.count)
      } else if response.wasShown {
        reply[6] = .bool(true)
      }
      return reply
    }
  }

  /// Says that a credential is here. Clients do not check this signature, so no key is used without a touch.
  static func probeResult(id: [UInt8], site: String) -> Reply {
    [
      1: descriptor(of: id),
      2: .bytes(AuthenticatorData(site: site, userIsVerified: false).bytes),
      3: .bytes(meaninglessSignature),
    ]
  }

  static func sites(_ sites: [String]) -> [Reply] {
    sites.enumerated().map { index, site in
      var reply: Reply = [3: .map(["id": .text(site)]), 4: .bytes(Hashes.sha256(Array(site.utf8)))]
      reply[5] = index == 0 ? .integer(sites.count) : nil
      return reply
    }
  }

  static func passkeys(_ passkeys: [PasskeyPayload]) -> [Reply] {
    passkeys.enumerated().map { index, passkey in
      var reply: Reply = [
        6: user(of: passkey),
        7: descriptor(of: passkey.id),
        8: COSEKey.encode(passkey.point, for: .es256),
        10: .integer(passkey.protectionLevel),
      ]
      reply[9] = index == 0 ? .integer(passkeys.count) : nil
      return reply
    }
  }

  private static func descriptor(of id: [UInt8]) -> CBOR {
    .map(["type": credentialType, "id": .bytes(id)])
  }

  private static func user(of passkey: PasskeyPayload) -> CBOR {
    var user: Reply = ["id": .bytes(passkey.userHandle)]
    user["name"] = passkey.account.isEmpty ? nil : .text(passkey.account)
    user["displayName"] = passkey.displayName.isEmpty ? nil : .text(passkey.displayName)
    return .map(user)
  }
}
