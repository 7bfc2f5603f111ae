import FingerKeyCore
import FingerKeyMessages
import FingerKeyProtocol
import FingerKeySystem
import FingerKeyTestSupport
import Testing

/// The interface as a client on another D-Bus library sees it.
@Suite(.needsRoot, .timeLimit(.minutes(5))) @EventLoop
struct WireTests {
  /// A signal handler that touches the reader whenever it is armed.
  private typealias Toucher = (WireMessage) throws -> Void

  private let alice: WireValue = .texts(["user": "alice"])

  /// Runs `body` on another thread, because libdbus blocks and the service needs the event loop.
  private func withWire<Value: Sendable>(
    _ desk: Desk,
    _ body: @escaping @Sendable (Wire, Toucher) throws -> Value
  ) async throws -> Value {
    let address = desk.bench.address
    let reader = desk.reader
    return try await EventLoop.offload {
      try body(Wire(address: address)) { signal in
        guard signal.values.first == .text("waiting") else { return }
        try reader.touch("index")
      }
    }
  }

  @Test func aTokenMakesTheRoundTrip() async throws {
    try await Desk.run { desk in
      let bytes = WireValue.bytes(Array(0...255))
      let reply = try await withWire(desk) { [alice] wire, touch in
        let options = WireValue.texts(["user": "alice", "account": "zoë", "context": "{}"])
        _ = try wire.call("StoreToken", [.text("app"), bytes, options], onSignal: touch)
        return try wire.call("GetToken", [.text("app"), alice], onSignal: touch)
      }
      let credential = [
        "kind": "token",
        "app": "app",
        "account": "zoë",
        "context": "{}",
        "protection": "host-key",
      ]
      #expect(reply.name == nil)
      #expect(reply.values == [bytes, .texts(credential)])
    }
  }

  @Test func aRefusalIsAnErrorNamedAfterItsReason() async throws {
    try await Desk.run(readers: nil) { desk in
      let replies = try await withWire(desk) { [alice] wire, _ in
        let refused = try wire.call("GetToken", [.text("app"), alice])
        let withoutApp = try wire.call("GetToken", [alice])
        return [refused, withoutApp]
      }
      #expect(replies[0].name == "org.fingerkey.Error.NotEnabled")
      #expect(replies[0].values == [.text(Refusal(.notEnabled, of: .token).message)])
      #expect(replies[1].name == "org.freedesktop.DBus.Error.InvalidArgs")
    }
  }

  @Test func theEventRefusedComesBeforeTheError() async throws {
    try await Desk.run(readers: nil) { desk in
      let signals = try await withWire(desk) { [alice] wire, _ in
        var signals: [WireMessage] = []
        _ = try wire.call("GetToken", [.text("app"), alice]) { signals.append($0) }
        return signals
      }
      #expect(signals.map(\.values.first) == [.text("accepted"), .text("refused")])
    }
  }

  @Test func progressReachesOnlyTheCaller() async throws {
    try await Desk.run { desk in
      let address = desk.bench.address
      let result = try await withWire(desk) { [alice] wire, touch in
        let bystander = try Wire(address: address)
        _ = try bystander.call("Ping", of: "org.freedesktop.DBus.Peer")

        var received: [WireMessage] = []
        _ = try wire.call("Verify", [alice]) { signal in
          received.append(signal)
          try touch(signal)
        }
        var leaked: [WireMessage] = []
        _ = try bystander.call("Ping", of: "org.freedesktop.DBus.Peer") { leaked.append($0) }
        return (caller: wire.name, received: received, leaked: leaked)
      }
      #expect(result.received.map(\.values.first) == [.text("accepted"), .text("waiting")])
      #expect(result.received.allSatisfy { $0.name == "Progress" })
      #expect(result.received.allSatisfy { $0.destination == result.caller })
      #expect(result.leaked.isEmpty)
    }
  }

  @Test func theShippedDescriptionIsTheLiveInterface() async throws {
    try await Desk.run(readers: nil) { desk in
      let reply = try await withWire(desk) { wire, _ in
        try wire.call("Introspect", of: "org.freedesktop.DBus.Introspectable")
      }
      guard case .text(let liveXML) = reply.values.first else { throw WireFailure() }
      let served = try members(in: Array(liveXML.utf8))
      let shipped = try members(in: shippedXML())
      #expect(shipped["signal Progress"] == ["out s event", "out a{sv} details"])
      for name in Set(shipped.keys).union(served.keys) {
        #expect(served[name] == shipped[name], "\(name)")
      }
    }
  }

  @Test func theShippedDescriptionDocumentsEveryName() throws {
    let xml = String(decoding: try shippedXML(), as: UTF8.self)

    // A key is documented with its type, as in `tries-left (u)`.
    let keys = MethodOption.allCases.map(\.rawValue) + ResultKey.allCases.map(\.rawValue)
    for key in keys {
      let isDocumented = xml.contains(" \(key) (")
      #expect(isDocumented, "\(key)")
    }

    // An event or a value is documented in quotation marks.
    var values = EventName.allCases.map(\.rawValue)
    values += StatusPayload.SignInValue.allCases.map(\.rawValue)
    values += StatusPayload.SupportValue.allCases.map(\.rawValue)
    values += FingerPayload.ChangeValue.allCases.map(\.rawValue)
    values += OpenedPayload.StyleValue.allCases.map(\.rawValue)
    values += KeyAction.allCases.map(\.rawValue)
    values += CredentialKind.allCases.map(\.rawValue)
    for value in values {
      let isDocumented = xml.contains("\"\(value)\"")
      #expect(isDocumented, "\(value)")
    }

    // An error begins a line of the table of errors.
    for reason in Reason.allCases {
      let isDocumented = xml.contains("\n      \(reason.errorName.dropFirst(ErrorName.prefix.count)) ")
      #expect(isDocumented, "\(reason)")
    }
  }

  @Test func eachMethodIsDescribedWithExactlyItsOptions() throws {
    let xml = String(decoding: try shippedXML(), as: UTF8.self)
    let comments = xml.split(separator: "<!--\n")
    for method in MethodName.allCases {
      let comment = try #require(comments.first { $0.hasPrefix("      \(method.rawValue):\n") }, "\(method)")
      let lines = comment.split(separator: "\n").drop { $0 != "      Options:" }.dropFirst()
      let optionsText = lines.prefix { $0.hasPrefix("        ") }.joined()
      let documented = MethodOption.allCases.filter { optionsText.contains(" \($0.rawValue) (") }
      #expect(Set(documented) == Set(method.definition.options), "\(method)")
      #expect(comment.contains("\n      Errors: "), "\(method)")
    }
  }

  private func shippedXML() throws -> [UInt8] {
    let path = repository + "/dbus-policy/org.fingerkey.Service1.xml"
    let contents = try File(path).read(limit: 1 << 20)
    return contents.withBytes { Array($0) }
  }
}
