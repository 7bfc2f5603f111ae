import FingerKeyDBus

/// One entry in the result of `GetLog`. The names are texts, as another version may have written them.
package struct AuditEntryPayload: Equatable, Sendable {
  /// In seconds since 1970.
  package let time: Int
  package var event: String?
  package var program: String?
  package var startedBy: String?
  package var request: String?
  package var kind: String?
  package var service: String?
  package var app: String?
  package var reason: String?
  package var misses: Int?
  package var milliseconds: Int?

  package init(time: Int) {
    self.time = time
  }

  package init(_ fields: BusDictionary) {
    time = fields[.time]?.integer ?? 0
    event = fields[.event]?.string
    program = fields[.program]?.string
    startedBy = fields[.startedBy]?.string
    request = fields[.request]?.string
    kind = fields.kindName
    service = fields[.service]?.string
    app = fields[.app]?.string
    reason = fields[.reason]?.string
    misses = fields[.misses]?.integer
    milliseconds = fields[.milliseconds]?.integer
  }

  package var fields: BusDictionary {
    var fields = BusDictionary()
    fields[.time] = .time(time)
    fields[.event] = event.map(BusValue.string)
    fields[.program] = program.map(BusValue.string)
    fields[.startedBy] = startedBy.map(BusValue.string)
    fields[.request] = request.map(BusValue.string)
    fields.kindName = kind
    fields[.service] = service.map(BusValue.string)
    fields[.app] = app.map(BusValue.string)
    fields[.reason] = reason.map(BusValue.string)
    fields[.misses] = misses.map(BusValue.count)
    fields[.milliseconds] = milliseconds.map(BusValue.count)
    return fields
  }
}
