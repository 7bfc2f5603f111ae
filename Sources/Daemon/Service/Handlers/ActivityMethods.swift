import FingerKeyCore
import FingerKeyDBus
import FingerKeyMessages
import FingerKeyPlatform
import FingerKeyProtocol
import FingerKeySystem

// GetLog and GetStatistics: a user's own part of the audit trail.

@EventLoop
func getLog(_ service: Service, _ request: IdentifiedCall) async throws(Refusal) {
  let limit = min(request.options.number(.limit) ?? 50, 1000)
  let events = try await fold(service, request, into: [BusDictionary]()) { events, entry in
    var event: BusDictionary = ["time": .time(entry.date)]
    for name in ["event", "program", "kind", "service", "app", "reason"] {
      event[name] = entry.fields[name.uppercased()].map { .string($0.printable) }
    }
    for name in ["misses", "milliseconds"] { event[name] = entry.figure(name.uppercased()).map(BusValue.count) }
    events.append(event)
    return events.count < limit
  }
  request.call.answer([.dictionaries(events.reversed())])
}

@EventLoop
func getStatistics(_ service: Service, _ request: IdentifiedCall) async throws(Refusal) {
  let since = service.host.now().date - 30 * 86400
  let names = ["matches", "misses", "failures", "fallbacks", "finger-sign-ins", "password-sign-ins"]
  let sums = try await fold(service, request, into: [String: Int]()) { sums, entry in
    guard entry.date >= since else { return false }
    switch entry.fields["EVENT"].flatMap(Audit.Event.init(rawValue:)) {
    case .match:
      sums["matches", default: 0] += 1
      sums["milliseconds", default: 0] += entry.figure("MILLISECONDS") ?? 0
      if entry.fields["SERVICE"] != nil { sums["finger-sign-ins", default: 0] += 1 }
    case .fallback:
      sums["fallbacks", default: 0] += 1
      let wasTried = (entry.figure("MISSES") ?? 0) > 0 || entry.fields["REASON"] == Reason.readerError.rawValue
      if wasTried { sums["failures", default: 0] += 1 }
    case .miss: sums["misses", default: 0] += 1
    case .passwordSignIn where entry.fields["SERVICE"] != nil: sums["password-sign-ins", default: 0] += 1
    default: break
    }
    return true
  }
  var figures = BusDictionary(uniqueKeysWithValues: names.map { ($0, .count(sums[$0] ?? 0)) })
  figures["match-milliseconds"] = .uint64(UInt64(clamping: sums["milliseconds"] ?? 0))
  request.call.answer([.dictionary(figures)])
}

@EventLoop
private func fold<Value: Sendable>(
  _ service: Service, _ request: IdentifiedCall, into start: Value,
  _ step: @escaping @Sendable (inout Value, JournalEntry) -> Bool
) async throws(Refusal) -> Value {
  let account = try service.accounts.account(of: request.owner)
  guard let value = await service.host.foldLog(of: account, into: start, step) else {
    throw Refusal(.serviceUnavailable, "The journal cannot be read; see `systemctl status systemd-journald`.")
  }
  return value
}

extension JournalEntry {
  fileprivate func figure(_ name: String) -> Int? { fields[name].flatMap { UInt32($0) }.map(Int.init) }
}
