import FingerKeyDBus
import FingerKeyLockScreen
import FingerKeySystem
import FingerKeyTestSupport
import Testing

/// Tests with a stand-in for Mutter's idle monitor. The real one runs in the tests with real desktops.
@Suite(.needsRoot, .timeLimit(.minutes(5))) @EventLoop
struct MutterActivityTests {
  private static let monitor: BusTarget = BusTarget(
    name: "org.gnome.Mutter.IdleMonitor",
    path: "/org/gnome/Mutter/IdleMonitor/Core",
    interface: "org.gnome.Mutter.IdleMonitor")
  private static let watchID: BusValue = .uint32(7)

  @Test func thereIsNoSourceWithoutMutter() async throws {
    try await Bench.run(readers: nil) { bench throws in
      let source = await MutterActivitySource.find(on: try bench.connect())
      #expect(source == nil)
    }
  }

  @Test func theWatchThatFiresIsActivity() async throws {
    try await withWatch { mutter, waiting throws in
      try mutter.broadcast("WatchFired", from: Self.monitor, [Self.watchID])
      #expect(await waiting.value)
    }
  }

  @Test func anotherWatchIsNoActivityAndMuttersExitEndsTheWait() async throws {
    try await withWatch { mutter, waiting throws in
      try mutter.broadcast("WatchFired", from: Self.monitor, [.uint32(8)])
      try mutter.blockUntilRouted()
      mutter.close()
      #expect(await !waiting.value)
    }
  }

  /// Runs `body` once the source has asked for a watch and has been answered.
  private func withWatch(
    _ body: @EventLoop (_ mutter: Bus, _ waiting: Task<Bool, Never>) async throws -> Void
  ) async throws {
    try await Bench.run(readers: nil) { bench throws in
      let mutter = try bench.connect()
      let calls = Mailbox<String>()
      let methods: [BusMember] = [
        .method("GetIdletime", [:], returning: ["milliseconds": "t"]),
        .method("AddUserActiveWatch", [:], returning: ["id": "u"]),
      ]
      try mutter.export(methods, as: Self.monitor) { call in
        call.reply([call.member == "GetIdletime" ? .uint64(0) : Self.watchID])
        calls.post(call.member)
      }
      try await mutter.requestName(Self.monitor.name)

      let source = try #require(await MutterActivitySource.find(on: try bench.connect()))
      let waiting = EventLoop.start { await source.waitForActivity() }
      #expect(await calls.next() == "GetIdletime")
      #expect(await calls.next() == "AddUserActiveWatch")
      try await body(mutter, waiting)
    }
  }
}
