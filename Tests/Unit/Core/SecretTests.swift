import FingerKeyCore
import Foundation
import Testing

struct SecretTests {
  @Test func everyByteIsKept() {
    let allBytes: [UInt8] = Array(0...255)
    #expect(Secret(allBytes).withBytes { Array($0) } == allBytes)
    #expect(Secret("").isEmpty)
  }

  @Test func noWayOfPrintingShowsTheBytes() {
    let secret = Secret("hunter2")
    var text = "\(secret) \(String(reflecting: [secret]))"
    dump(secret, to: &text)
    let firstByteInDecimal = "104"
    #expect(!text.contains("hunter2"))
    #expect(!text.contains(firstByteInDecimal))
  }

  @Test(arguments: [
    ("abc", true),
    ("abd", false),
    ("bbc", false),
    ("ab", false),
    ("abc\0", false),
    ("", false),
  ])
  func secretsAreEqualOnlyIfAllTheirBytesAre(other: String, expected: Bool) {
    let areEqual = Secret("abc") == Secret(other)
    #expect(areEqual == expected)
  }

  @Test(arguments: [(-1, 0), (3, 3), (4, 4), (5, 4)])
  func theCountIsLimitedToTheCapacity(claimed: Int, kept: Int) {
    let secret = Secret(capacity: 4) { _ in claimed }
    #expect(secret.count == kept)
  }

  @Test(arguments: [0, 1, 2, 3, 4, 5, 254, 255, 256])
  func base64AgreesWithFoundation(count: Int) {
    let bytes = Array((UInt8.min...UInt8.max).reversed().prefix(count))
    let expected = Data(bytes).base64EncodedString()
    #expect(Secret(bytes).base64.revealText() == expected)
  }
}
