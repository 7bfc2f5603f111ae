import FingerKeyCore
import FingerKeySystem
import Glibc
import Testing

struct FileTests {
  /// Like every file under /sys, this one reports the size of a page, which is 64 KiB on some machines.
  private let path = "/sys/devices/system/cpu/possible"

  @Test func theLimitAppliesToTheContentsAndNotToTheReportedSize() throws {
    let generousLimit = 1024 * 1024
    let contents = try File(path).read(limit: generousLimit)
    #expect(try File(path).status().st_size > contents.count)
    #expect(try File(path).read(limit: contents.count) == contents)
    #expect(throws: Errno(EFBIG)) {
      try File(path).read(limit: contents.count - 1)
    }
  }

  @Test func listingSomethingThatIsNoFolderSaysSo() throws {
    #expect(throws: Errno(ENOTDIR)) { try File(path).entries() }
  }
}
