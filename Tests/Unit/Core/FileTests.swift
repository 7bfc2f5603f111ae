import FingerKeyCore
import FingerKeySystem
import Glibc
import Testing

struct FileTests {
  /// Like every file under /sys, it claims to fill a page, which is 64 KiB on some machines.
  private let path = "/sys/devices/system/cpu/possible"

  @Test func theLimitAppliesToWhatAFileHoldsAndNotToTheSizeThatItClaims() throws {
    let contents = try File(path).read(limit: 1 << 20)
    #expect(try File(path).status().st_size > contents.count)
    #expect(try File(path).read(limit: contents.count) == contents)
    #expect(throws: Errno(EFBIG)) { try File(path).read(limit: contents.count - 1) }
  }
}
