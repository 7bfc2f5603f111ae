import FingerKeyDBus

extension SignalName {
  /// The signal as introspection shows it.
  package var busMember: BusMember {
    switch self {
    case .progress: .signal(rawValue, ["event": "s", "details": "a{sv}"])
    case .changed, .resting: .signal(rawValue, [:])
    case .prompt: .signal(rawValue, ["id": "t", "event": "s", "details": "a{sv}"])
    }
  }
}

/// An event of the signal `Progress` or `Prompt`, with its details.
package protocol EventPayload: Sendable {
  var event: EventName { get }
  var fields: BusDictionary { get }
}

extension Bus {
  /// Sends `Progress` to the connection of a caller.
  package func emitProgress(_ payload: some EventPayload, to caller: String) {
    let values: [BusValue] = [.name(payload.event), .dictionary(payload.fields)]
    emit(SignalName.progress.rawValue, to: .service(caller), values)
  }

  /// Sends `Prompt` to the connection of a system prompt.
  package func emitPrompt(_ payload: some EventPayload, id: UInt64, to subscriber: String) {
    let values: [BusValue] = [.uint64(id), .name(payload.event), .dictionary(payload.fields)]
    emit(SignalName.prompt.rawValue, to: .service(subscriber), values)
  }

  /// Sends `Changed` to the connection of a subscriber.
  package func emitChanged(to subscriber: String) {
    emit(SignalName.changed.rawValue, to: .service(subscriber), [])
  }

  /// Sends `Resting` to a connection that has called `WatchActivity`.
  package func emitResting(to watcher: String) {
    emit(SignalName.resting.rawValue, to: .service(watcher), [])
  }
}

/// A `Progress` signal that was received.
package struct ProgressSignal: Sendable {
  package let event: EventName
  package let details: BusDictionary

  /// Fails for another signal, and for an event that this version does not know.
  package init?(_ signal: BusMessage) {
    guard signal.member == SignalName.progress.rawValue else { return nil }
    guard let event = signal[0]?.string.flatMap(EventName.init) else { return nil }
    guard let details = signal[1]?.dictionary else { return nil }
    self.event = event
    self.details = details
  }
}

/// A `Prompt` signal that was received.
package struct PromptSignal: Sendable {
  package let id: UInt64
  package let event: EventName
  package let details: BusDictionary

  /// Fails for another signal, and for an event that this version does not know.
  package init?(_ signal: BusMessage) {
    guard signal.member == SignalName.prompt.rawValue else { return nil }
    guard case .uint64(let id) = signal[0] else { return nil }
    guard let event = signal[1]?.string.flatMap(EventName.init) else { return nil }
    guard let details = signal[2]?.dictionary else { return nil }
    self.id = id
    self.event = event
    self.details = details
  }
}
