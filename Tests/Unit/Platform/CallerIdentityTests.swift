import FingerKeyPlatform
import Glibc
import Testing

struct CallerIdentityTests {
  @Test func aProcessIsACallerOnlyUnderItsOwnUser() throws {
    let uid = geteuid()
    let pid = getpid()

    let caller = try #require(Caller(uid: uid, pid: pid))
    #expect(caller.program.hasPrefix("/"))

    #expect(Caller(uid: uid + 1, pid: pid) == nil)
    #expect(Caller(uid: uid, pid: .max) == nil)
  }
}
