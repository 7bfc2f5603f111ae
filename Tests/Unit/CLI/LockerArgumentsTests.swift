import FingerKeyTestSupport
import Testing

@testable import FingerKeyCLI

struct LockerArgumentsTests {
  private func launch(_ locker: Locker, _ line: String, home: String = "/nonexistent") throws -> LockerLaunch {
    let folders = ConfigFolders { $0 == "HOME" ? home : nil }
    return try LockerLaunch.plan(locker, arguments: line.split(separator: " ").map(String.init), folders: folders)
  }

  @Test(arguments: [
    ("-f -c 000000", "-c 000000", true),
    ("-efc000000", "-e -c 000000", true),
    ("--daemon --color ffffff", "--color ffffff", true),
    ("-c ffffff", "-c ffffff", false),
    ("-cffffff", "-c ffffff", false),
    ("-i -f", "-i -f", false),
    ("--effect-blur 7x5 -Zf", "--effect-blur 7x5 -Zf", false),
    ("-- -f", "-- -f", false),
  ])
  func swaylockStaysOurChildAndKeepsItsOtherArguments(given: String, passed: String, returnsOnceLocked: Bool) throws {
    let launch = try launch(.swaylock, given)
    #expect(launch.arguments.joined(separator: " ") == passed)
    #expect(launch.returnsOnceLocked == returnsOnceLocked)
  }

  @Test func swaylockGetsItsConfigurationWithoutTheLineThatDetachesIt() throws {
    let home = try Folder()
    try home.write("color=123456\ndaemonize\nshow-failed-attempts\n".utf8, to: ".config/swaylock/config")
    let launch = try launch(.swaylock, "", home: home.path)
    #expect(launch.returnsOnceLocked)
    let copy = ConfigFolders.lines(ofFile: launch.arguments.last).map { String(decoding: $0, as: UTF8.self) }
    #expect(copy == ["color=123456", "show-failed-attempts", ""])
  }

  @Test(arguments: [("", true), ("-n", false), ("-un", false), ("--nofork", false)])
  func i3lockNeverForks(given: String, returnsOnceLocked: Bool) throws {
    let launch = try launch(.i3lock, given)
    #expect(launch.arguments.last == "--nofork")
    #expect(launch.returnsOnceLocked == returnsOnceLocked)
  }
}
