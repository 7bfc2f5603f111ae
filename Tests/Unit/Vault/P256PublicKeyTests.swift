import FingerKeyCore
import FingerKeyVault
import Testing

struct P256PublicKeyTests {
  /// Builds the PEM without libcrypto. In DER, the bytes before the point are the same for every key.
  private func expectedPEM(of key: P256PublicKey) -> String {
    let prefix = [UInt8](hex: "3059 3013 06072a8648ce3d0201 06082a8648ce3d030107 034200")
    let base64 = Secret(prefix + key.point).base64.revealText()
    let lineLength = 64
    return """
      -----BEGIN PUBLIC KEY-----
      \(base64.prefix(lineLength))
      \(base64.dropFirst(lineLength))
      -----END PUBLIC KEY-----

      """
  }

  @Test func thePEMOfAGeneratedKeyIsItsSubjectPublicKeyInfo() throws {
    for _ in 0..<20 {
      let key = try SoftwareKey.make().publicKey
      #expect(key.pem == expectedPEM(of: key))
    }
  }

  /// An encoder may drop the zero bits at the end of a bit string, which would change the key.
  @Test(arguments: [0x00, 0x80, 0xFF] as [UInt8])
  func thePEMKeepsEveryBitOfThePoint(byte: UInt8) throws {
    let coordinates = [UInt8](repeating: byte, count: 64)
    let key = try #require(P256PublicKey(point: [4] + coordinates))
    #expect(key.pem == expectedPEM(of: key))
  }
}
