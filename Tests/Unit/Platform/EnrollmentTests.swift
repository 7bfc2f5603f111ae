import FingerKeyCore
import FingerKeyPlatform
import FingerKeyTestSupport
import Glibc
import Testing

/// Each test starts with a print store that holds alice's right index finger.
@Suite(.needsRoot)
struct EnrollmentTests {
  private static let folders = ["alice", "alice/driver", "alice/driver/0"]
  private static let print = "alice/driver/0/7"
  private let store: Folder

  init() throws {
    store = try Folder()
    try store.write("index".utf8, to: Self.print)

    // Two changes within one tick of the kernel's clock get the same time, so start with old times.
    let oldTimes = [timeval(), timeval()]
    for name in Self.folders {
      try #require(utimes(store[name], oldTimes) == 0)
    }
    try #require(fingers() == [.rightIndex])
  }

  /// Reads a user's prints. The result is nil if they cannot be checked.
  private func read(_ name: String = "alice") -> Enrollment? {
    let account = Account(name: name, uid: 1000, home: "/", shadow: nil)
    return try? Enrollment(of: account, in: store.path)
  }

  private func fingers() -> [Finger]? {
    read()?.prints.map(\.finger)
  }

  @Test func readingAndOtherUsersChangeNothing() throws {
    let before = read()?.parts
    try store.write("thumb".utf8, to: "bob/driver/0/1")
    try #require(chmod(store[Self.print], 0o400) == 0)
    #expect(read()?.parts == before)
  }

  @Test func theInputOfTheDigestKeepsItsFormat() throws {
    let time = timeval(tv_sec: 5, tv_usec: 7)
    try #require(utimes(store["alice"], [time, time]) == 0)
    let enrollment = try #require(read())

    let otherParts = [
      "directory 0.0 /driver",
      "directory 0.0 /driver/0",
      "print /driver/0/7",
      "index",
    ]
    let parts = enrollment.parts.map { $0.revealText() }
    #expect(parts == ["directory 5.7000 "] + otherParts)

    let restoredParts = enrollment.partsAfterRestore.map { $0.revealText() }
    #expect(restoredParts == ["directory 5.0 "] + otherParts)
  }

  @Test func aPrintThatIsReplacedUnderTheSameNameIsNoticed() throws {
    let before = read()?.parts
    try store.write("other".utf8, to: Self.print)
    let after = try #require(read())
    #expect(after.parts != before)
  }

  @Test(arguments: [
    ("alice/driver/0/1", "alice/driver/0/1"),
    ("alice/other/0/1", "alice/other"),
  ])
  func aFingerThatIsAddedAndRemovedAgainIsNoticed(
    added: String,
    removed: String
  ) throws {
    let before = read()?.parts
    try store.write("thumb".utf8, to: added)
    #expect(fingers()?.sorted() == [.leftThumb, .rightIndex])

    try store.remove(removed)
    let after = try #require(read())
    #expect(after.parts != before)
  }

  @Test func onlyFilesThatFprintdLoadsArePrints() throws {
    for name in ["0/a", "0/7.X3K9ZQ", "0/0", "0/b", "0/10", "1"] {
      try store.write("data".utf8, to: "alice/driver/" + name)
    }
    #expect(fingers() == [.rightIndex, .rightLittle])
  }

  @Test func aUserWithoutAFolderHasNoPrintsButAMissingStoreIsAFault() throws {
    let withoutFolder = try #require(read("bob"))
    #expect(withoutFolder.prints.isEmpty)

    try store.remove("")
    #expect(read() == nil)
  }

  @Test(arguments: folders + [print])
  func aLinkIsAFault(name: String) throws {
    try #require(rename(store[name], store["moved"]) == 0)
    try #require(symlink(store["moved"], store[name]) == 0)
    #expect(read() == nil)

    try store.remove("moved")
    #expect(read() == nil)
  }

  @Test(arguments: folders + [print])
  func anOwnerOtherThanRootIsAFault(name: String) throws {
    try #require(chown(store[name], 1000, 0) == 0)
    #expect(read() == nil)
  }

  @Test func aPrintMayHaveSixteenMiB() throws {
    let limit = 16 << 20
    try store.write(repeatElement(1, count: limit), to: Self.print)
    #expect(read()?.prints.first?.contents.count == limit)

    try store.write(repeatElement(1, count: limit + 1), to: Self.print)
    #expect(read() == nil)
  }

  @Test func aPipeInsteadOfAPrintIsAFaultAndDoesNotBlock() throws {
    try #require(mkfifo(store["alice/driver/0/1"], 0o600) == 0)
    #expect(read() == nil)
  }
}
