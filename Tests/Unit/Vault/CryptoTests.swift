import FingerKeyCore
import FingerKeyPolicy
import FingerKeyVault
import Testing

struct CryptoTests {
  private let key = Secret(repeatElement(7, count: 32))

  private func bytes(_ hex: String) -> [UInt8] {
    let digits = hex.compactMap(\.hexDigitValue)
    return stride(from: 0, to: digits.count, by: 2).map { UInt8(digits[$0] * 16 + digits[$0 + 1]) }
  }

  /// Test case 16 of McGrew and Viega's GCM specification.
  @Test func theCipherIsAES256GCM() {
    let key = bytes("feffe9928665731c6d6a8f9467308308 feffe9928665731c6d6a8f9467308308")
    let box = bytes(
      """
      cafebabefacedbaddecaf888
      522dc1f099567d07f47f37a32a84427d643a8cdcbfe5c0c97598a2bd2555d1aa
      8cb08e48590dbb3da7b08b1056828838c5f61e6393ba7a0abcc9f662
      76fc6ece0f4e1768cddf8853bb2d551b
      """)
    let plain = bytes(
      """
      d9313225f88406e5a55909c5aff5269a86a7a9531534f7da2e4c303d8a318a72
      1c3c0c95956809532fcf0e2449a6b525b16aedf5aa0de657ba637b39
      """)
    let bound = bytes("feedfacedeadbeeffeedfacedeadbeefabaddad2")
    #expect(Crypto.open(box, key: Secret(key), bound: Secret(bound)) == Secret(plain))
  }

  /// Test case 2 of RFC 4231.
  @Test func theDigestIsHMACSHA256() throws {
    let expected = bytes("5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843")
    #expect(try Crypto.mac(Secret("what do ya want for nothing?"), key: Secret("Jefe")) == Secret(expected))
  }

  @Test(arguments: [0, 1, 16, 17, 65536])
  func eachSealingHasItsOwnNonceAndOpens(size: Int) throws {
    let plain = try Crypto.random(size)
    let boxes = try (0..<2).map { _ in try Crypto.seal(plain, key: key, bound: Secret("a")) }
    #expect(boxes[0].prefix(12) != boxes[1].prefix(12))
    #expect(boxes.map { Crypto.open($0, key: key, bound: Secret("a")) } == [plain, plain])
  }

  @Test func aChangedOrShortenedBoxDoesNotOpen() throws {
    let box = try Crypto.seal(Secret("token"), key: key, bound: Secret("a"))
    for index in box.indices {
      var changed = box
      changed[index] ^= 1
      #expect(Crypto.open(changed, key: key, bound: Secret("a")) == nil)
      #expect(Crypto.open(Array(box[..<index]), key: key, bound: Secret("a")) == nil)
    }
    for size in [31, 32] { #expect(Crypto.open(box, key: try Crypto.random(size), bound: Secret("a")) == nil) }
  }

  @Test func framingKeepsPartsApart() {
    let parts = [Secret("ab"), Secret(""), Secret("c")]
    #expect(Crypto.parts(of: Crypto.frame(parts)) == parts)
    #expect(Crypto.frame(parts) != Crypto.frame([Secret("a"), Secret(""), Secret("bc")]))
    for bad: [UInt8] in [[0], [0, 0, 0, 2, 1], [255, 255, 255, 255]] { #expect(Crypto.parts(of: Secret(bad)) == nil) }
  }

  @Test func aSecretOpensOnlyForItsOwnerAppAccountAndBinding() throws {
    func record(machine: Digest = [1], enrollment: Digest = [2], account: String? = "ann") -> CredentialRecord {
      var record = CredentialRecord(
        .bound(Binding(machine: machine, enrollment: enrollment, password: nil)), created: 0)
      record.account = account
      return record
    }
    let (id, alice) = (CredentialID(.token, "notes"), Owner(name: "alice", uid: 1000))
    let sealed = try Sealed([Secret("token")], key: key, for: id, record(), of: alice)
    #expect(sealed.open(key: key, for: id, record(), of: alice) == [Secret("token")])
    for other in [Owner(name: "bob", uid: 1000), Owner(name: "alice", uid: 1001), Owner(name: "alice1", uid: 0)] {
      #expect(sealed.open(key: key, for: id, record(), of: other) == nil)
    }
    for other in [CredentialID(.key, "notes"), CredentialID(.token, "Notes"), .signIn] {
      #expect(sealed.open(key: key, for: other, record(), of: alice) == nil)
    }
    let revoked = CredentialRecord(.revoked(.expired), created: 0)
    var lenient = record()
    lenient.allowsPassword = true
    #expect(sealed.open(key: key, for: id, lenient, of: alice) == nil)
    for other in [record(machine: [9]), record(enrollment: [9]), record(account: "ben"), record(account: nil), revoked]
    {
      #expect(sealed.open(key: key, for: id, other, of: alice) == nil)
    }
  }
}
