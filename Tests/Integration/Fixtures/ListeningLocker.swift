import FingerKeyDBus
import FingerKeySystem
import Testing

/// A `SignIn` call of alice's with `keep-listening`, on a connection of its own.
@EventLoop
final class ListeningLocker {
  /// The events that `expect` has taken so far. An interruption is followed by its reason, as in "interrupted busy".
  private(set) var received: [String] = []
  private let bus: Bus
  private let events: Mailbox<String> = Mailbox()
  private let call: PendingCall

  init(on desk: Desk, service: String = "swaylock") throws {
    bus = try desk.bench.connect()
    try bus.subscribe("member='Progress'") { [events] signal in
      let words = [signal[0]?.string, signal[1]?.dictionary?["reason"]?.string]
      events.post(words.compactMap(\.self).joined(separator: " "))
    }
    let options: BusDictionary = ["user": .string("alice"), "keep-listening": .bool(true)]
    call = bus.start("SignIn", on: serviceTarget, [.string(service), .dictionary(options)], timeout: generousTimeout)
  }

  /// Waits for an event, and skips those before it.
  func expect(_ wanted: String, sourceLocation: SourceLocation = #_sourceLocation) async throws {
    let deadline = timeSinceBoot() + generousTimeout
    while let event = await events.next(until: deadline) {
      received.append(event)
      if event == wanted { return }
    }
    try #require(received.last == wanted, "\(received)", sourceLocation: sourceLocation)
  }

  /// Waits for the end of the call, and gives the last part of its error's name. It is nil after a match.
  var error: String? {
    get async {
      do {
        _ = try await call.reply()
        return nil
      } catch {
        return error.name.split(separator: ".").last.map(String.init)
      }
    }
  }

  /// Touches with the enrolled finger once the reader is armed, and requires that to unlock.
  func unlock(on desk: Desk, sourceLocation: SourceLocation = #_sourceLocation) async throws {
    try await expect("waiting", sourceLocation: sourceLocation)
    try desk.reader.touch("index")
    #expect(await error == nil, sourceLocation: sourceLocation)
  }

  func leave() {
    bus.close()
  }
}
