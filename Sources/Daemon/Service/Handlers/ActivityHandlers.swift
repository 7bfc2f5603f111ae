import FingerKeyCore
import FingerKeyDBus
import FingerKeyMessages
import FingerKeyPlatform
import FingerKeyProtocol
import FingerKeySystem

/// `GetLog` and `GetStatistics`: a user's own part of the audit trail.
@EventLoop
struct ActivityHandlers {
  /// The statistics cover 30 days.
  private static let statisticsSeconds: Int = 30 * 24 * 60 * 60

  let platform: any Platform
  let accounts: AccountCache

  func getLog(_ call: IdentifiedCall) async throws(Refusal) {
    let limit = GetLogArguments(call.arguments).limit
    let newestFirst = try await readJournal(of: call, into: [AuditEntryPayload]()) { events, entry in
      events.append(AuditEntryPayload(entry))
      return events.count < limit
    }
    let oldestFirst = newestFirst.reversed()
    call.answer([.dictionaries(oldestFirst.map(\.fields))])
  }

  func getStatistics(_ call: IdentifiedCall) async throws(Refusal) {
    let earliestDate = platform.now().date - Self.statisticsSeconds
    let statistics = try await readJournal(of: call, into: StatisticsPayload()) { sums, entry in
      guard entry.date >= earliestDate else { return false }
      sums.add(entry)
      return true
    }
    call.answer([.dictionary(statistics.fields)])
  }

  /// Passes the user's entries to `step`, newest first, for as long as it returns true.
  private func readJournal<Value: Sendable>(
    of call: IdentifiedCall,
    into initialValue: Value,
    _ step: @escaping @Sendable (inout Value, JournalEntry) -> Bool
  ) async throws(Refusal) -> Value {
    let account = try accounts.account(of: call.owner)
    guard let value = await platform.foldLog(of: account, into: initialValue, step) else {
      throw Refusal(.serviceUnavailable, ServiceMessage.journalUnreadable)
    }
    return value
  }
}

extension AuditEntryPayload {
  fileprivate init(_ entry: JournalEntry) {
    self.init(time: entry.date)
    event = entry[.event]?.printable
    program = entry[.program]?.printable
    startedBy = entry[.startedBy]?.printable
    request = entry[.request]?.printable
    kind = entry[.kind]?.printable
    service = entry[.service]?.printable
    app = entry[.app]?.printable
    reason = entry[.reason]?.printable
    misses = entry.number(.misses)
    milliseconds = entry.number(.milliseconds)
  }
}

extension StatisticsPayload {
  fileprivate mutating func add(_ entry: JournalEntry) {
    guard let event = entry[.event].flatMap(AuditEventName.init) else { return }
    let isThroughPAM = entry[.service] != nil
    switch event {
    case .match:
      matches += 1
      matchMilliseconds += entry.number(.milliseconds) ?? 0
      if isThroughPAM {
        fingerSignIns += 1
      }
    case .fallback:
      fallbacks += 1
      let hadMiss = (entry.number(.misses) ?? 0) > 0
      let hadReaderFault = entry[.reason] == Reason.readerError.rawValue
      if hadMiss || hadReaderFault {
        failures += 1
      }
    case .miss:
      misses += 1
    case .passwordSignIn:
      if isThroughPAM {
        passwordSignIns += 1
      }
    case .enabled, .disabled, .invalidated, .locked, .unlocked, .refreshed, .wrongPassword, .flood,
      .suspended, .resumed, .approvedUse:
      break
    }
  }
}
