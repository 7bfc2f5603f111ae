import FingerKeyCore
import Testing

@testable import FingerKeyVault

struct CryptoTests {
  private let key = Secret(repeatElement(7, count: 32))

  private func seal(_ plaintext: Secret) throws -> [UInt8] {
    try Crypto.seal(plaintext, key: key, associatedData: Secret("a"))
  }

  private func open(_ box: [UInt8]) -> Secret? {
    Crypto.open(box, key: key, associatedData: Secret("a"))
  }

  /// Test case 16 of McGrew and Viega's GCM specification.
  @Test func theCipherIsAES256GCM() throws {
    let key = Secret([UInt8](hex: "feffe9928665731c6d6a8f9467308308 feffe9928665731c6d6a8f9467308308"))
    let nonce = [UInt8](hex: "cafebabefacedbaddecaf888")
    let associatedData = Secret([UInt8](hex: "feedfacedeadbeeffeedfacedeadbeefabaddad2"))
    let plaintext = [UInt8](
      hex: """
        d9313225f88406e5a55909c5aff5269a86a7a9531534f7da2e4c303d8a318a72
        1c3c0c95956809532fcf0e2449a6b525b16aedf5aa0de657ba637b39
        """)
    let ciphertext = [UInt8](
      hex: """
        522dc1f099567d07f47f37a32a84427d643a8cdcbfe5c0c97598a2bd2555d1aa
        8cb08e48590dbb3da7b08b1056828838c5f61e6393ba7a0abcc9f662
        """)
    let tag = [UInt8](hex: "76fc6ece0f4e1768cddf8853bb2d551b")

    let box = nonce + ciphertext + tag
    let opened = Crypto.open(box, key: key, associatedData: associatedData)
    #expect(opened == Secret(plaintext))

    let encrypted = try AESGCM.encrypt(
      Secret(plaintext),
      key: key,
      nonce: nonce,
      associatedData: associatedData)
    #expect(encrypted.ciphertext == ciphertext)
    #expect(encrypted.tag == tag)
  }

  /// Test case 2 of RFC 4231.
  @Test func theDigestIsHMACSHA256() throws {
    let expected = [UInt8](hex: "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843")
    let message = Secret("what do ya want for nothing?")
    let digest = try Crypto.mac(message, key: Secret("Jefe"))
    #expect(digest == Secret(expected))
  }

  @Test(arguments: [0, 1, 16, 17, 65536])
  func eachBoxHasItsOwnNonceAndOpens(size: Int) throws {
    let plaintext = try Crypto.random(size)
    let first = try seal(plaintext)
    let second = try seal(plaintext)
    #expect(first.prefix(12) != second.prefix(12))
    #expect(open(first) == plaintext)
    #expect(open(second) == plaintext)
  }

  @Test func aChangedOrShortenedBoxDoesNotOpen() throws {
    let box = try seal(Secret("token"))
    for index in box.indices {
      var changed = box
      changed[index] ^= 1
      #expect(open(changed) == nil)

      let shortened = Array(box[..<index])
      #expect(open(shortened) == nil)
    }
    for size in [31, 32] {
      let otherKey = try Crypto.random(size)
      #expect(Crypto.open(box, key: otherKey, associatedData: Secret("a")) == nil)
    }
  }

  @Test func framingKeepsPartsSeparate() {
    let parts = [Secret("ab"), Secret(""), Secret("c")]
    let sameBytes = [Secret("a"), Secret(""), Secret("bc")]
    let framed = Crypto.frame(parts)
    #expect(Crypto.parts(of: framed) == parts)
    #expect(framed != Crypto.frame(sameBytes))

    let invalidFrames: [[UInt8]] = [
      [0],
      [0, 0, 0, 2, 1],
      [255, 255, 255, 255],
    ]
    for invalid in invalidFrames {
      #expect(Crypto.parts(of: Secret(invalid)) == nil)
    }
  }
}
