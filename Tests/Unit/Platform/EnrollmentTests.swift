import FingerKeyCore
import FingerKeyPlatform
import FingerKeyTestSupport
import Glibc
import Testing

@Suite(.needsRoot)
struct EnrollmentTests {
  private static let folders = ["alice", "alice/driver", "alice/driver/0"]
  private static let print = "alice/driver/0/7"
  private let store: Folder

  /// The folders get an old date, as two changes within one tick of the kernel's clock would share theirs.
  init() throws {
    store = try Folder()
    try store.write("index".utf8, to: Self.print)
    for name in Self.folders { try #require(utimes(store[name], [timeval(), timeval()]) == 0) }
    try #require(read()?.prints.map(\.finger) == [.rightIndex])
  }

  private func read(_ name: String = "alice") -> Enrollment? {
    try? Enrollment(of: Account(name: name, uid: 1000, home: "/", shadow: nil), in: store.path)
  }

  @Test func readingAndOtherUsersChangeNothing() throws {
    let before = read()?.parts
    try store.write("thumb".utf8, to: "bob/driver/0/1")
    try #require(chmod(store[Self.print], 0o400) == 0)
    #expect(read()?.parts == before)
  }

  @Test func aPrintSwappedUnderTheSameNameShows() throws {
    let before = read()?.parts
    try store.write("other".utf8, to: Self.print)
    #expect(try #require(read()).parts != before)
  }

  @Test(arguments: [("alice/driver/0/1", "alice/driver/0/1"), ("alice/other/0/1", "alice/other")])
  func aFingerAddedAndRemovedAgainShows(added: String, removed: String) throws {
    let before = read()?.parts
    try store.write("thumb".utf8, to: added)
    #expect(read()?.prints.map(\.finger).sorted() == [.leftThumb, .rightIndex])
    try store.remove(removed)
    #expect(try #require(read()).parts != before)
  }

  @Test func onlyFilesThatFprintdLoadsArePrints() throws {
    for name in ["0/a", "0/7.X3K9ZQ", "0/0", "0/b", "0/10", "1"] {
      try store.write("data".utf8, to: "alice/driver/" + name)
    }
    #expect(read()?.prints.map(\.finger) == [.rightIndex, .rightLittle])
  }

  @Test func aUserWithoutAFolderHasNoPrintsButAMissingStoreIsUnknown() throws {
    #expect(read("bob")?.prints.isEmpty == true)
    try store.remove("")
    #expect(read() == nil)
  }

  @Test(arguments: folders + [print])
  func aLinkIsUnknown(name: String) throws {
    try #require(rename(store[name], store["moved"]) == 0 && symlink(store["moved"], store[name]) == 0)
    #expect(read() == nil)
    try store.remove("moved")
    #expect(read() == nil)
  }

  @Test(arguments: folders + [print])
  func whatRootDoesNotOwnIsUnknown(name: String) throws {
    try #require(chown(store[name], 1000, 0) == 0)
    #expect(read() == nil)
  }

  @Test func aPrintMayHaveSixteenMiB() throws {
    try store.write(repeatElement(1, count: 16 << 20), to: Self.print)
    #expect(read()?.prints.first?.contents.count == 16 << 20)
    try store.write(repeatElement(1, count: 16 << 20 + 1), to: Self.print)
    #expect(read() == nil)
  }

  @Test func aPipeInAPrintsPlaceIsUnknownAndDoesNotBlock() throws {
    try #require(mkfifo(store["alice/driver/0/1"], 0o600) == 0)
    #expect(read() == nil)
  }
}
