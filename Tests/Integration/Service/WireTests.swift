import FingerKeyCore
import FingerKeyMessages
import FingerKeySystem
import FingerKeyTestSupport
import Testing

@Suite(.needsRoot, .timeLimit(.minutes(5))) @EventLoop
struct WireTests {
  private let alice = Wire.Value.texts(["user": "alice"])

  /// libdbus blocks, and the service needs the loop.
  private func withWire<Value: Sendable>(
    _ desk: Desk, _ body: @escaping @Sendable (Wire, _ touch: (Wire.Message) throws -> Void) throws -> Value
  ) async throws -> Value {
    let (address, reader) = (desk.bench.address, desk.reader)
    return try await EventLoop.offload {
      try body(Wire(address: address)) { if $0.values.first == .text("waiting") { try reader.touch("index") } }
    }
  }

  @Test func aTokenMakesTheRoundTrip() async throws {
    try await Desk.run { desk in
      let bytes = Wire.Value.bytes(Array(0...255))
      let reply = try await withWire(desk) { [alice] wire, touch in
        let options = Wire.Value.texts(["user": "alice", "account": "zoë", "context": "{}"])
        _ = try wire.call("StoreToken", [.text("app"), bytes, options], hear: touch)
        return try wire.call("GetToken", [.text("app"), alice], hear: touch)
      }
      let credential = ["kind": "token", "app": "app", "account": "zoë", "context": "{}", "protection": "host-key"]
      #expect(reply.name == nil && reply.values == [bytes, .texts(credential)])
    }
  }

  @Test func aRefusalIsAnErrorNamedAfterItsReason() async throws {
    try await Desk.run(readers: nil) { desk in
      let replies = try await withWire(desk) { [alice] wire, _ in
        [try wire.call("GetToken", [.text("app"), alice]), try wire.call("GetToken", [alice])]
      }
      #expect(replies.map(\.name) == ["org.fingerkey.Error.NotEnabled", "org.freedesktop.DBus.Error.InvalidArgs"])
      #expect(replies[0].values == [.text(Refusal(.notEnabled, of: .token).message)])
    }
  }

  @Test func progressReachesTheCallerAlone() async throws {
    try await Desk.run { desk in
      let address = desk.bench.address
      let (caller, heard, overheard) = try await withWire(desk) { [alice] wire, touch in
        var (heard, overheard): ([Wire.Message], [Wire.Message]) = ([], [])
        let bystander = try Wire(address: address)
        _ = try bystander.call("Ping", of: "org.freedesktop.DBus.Peer")
        _ = try wire.call("Verify", [alice]) {
          heard.append($0)
          try touch($0)
        }
        _ = try bystander.call("Ping", of: "org.freedesktop.DBus.Peer") { overheard.append($0) }
        return (wire.name, heard, overheard)
      }
      #expect(heard.map(\.values.first) == [.text("accepted"), .text("waiting")])
      #expect(heard.allSatisfy { $0.name == "Progress" && $0.destination == caller })
      #expect(overheard.isEmpty)
    }
  }

  @Test func theShippedDescriptionIsTheLiveInterface() async throws {
    try await Desk.run(readers: nil) { desk in
      let reply = try await withWire(desk) { wire, _ in
        try wire.call("Introspect", of: "org.freedesktop.DBus.Introspectable")
      }
      guard case .text(let live) = reply.values.first else { throw Wire.Failure() }
      let file = try File(repository + "/dbus-policy/org.fingerkey.Service1.xml").read(limit: 1 << 20)
      let shipped = try members(in: file.withBytes { Array($0) })
      #expect(shipped["signal Progress"] == ["out s event", "out a{sv} details"])
      let served = try members(in: Array(live.utf8))
      for name in Set(shipped.keys).union(served.keys) { #expect(served[name] == shipped[name], "\(name)") }
    }
  }
}
