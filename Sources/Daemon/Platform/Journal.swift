internal import CFingerKeySystemd
import FingerKeySystem
import Glibc

/// One audit event, as journal fields less their `FINGERKEY_` prefix.
package struct JournalEntry: Equatable, Sendable {
  /// Seconds since 1970.
  package let date: Int
  package let fields: [String: String]

  package init(date: Int, fields: [String: String]) { (self.date, self.fields) = (date, fields) }
}

enum Journal {
  private static let prefix: String = "FINGERKEY_"

  /// Each field goes as a whole, with its length, so no text can start another.
  static func write(_ fields: [String: String], message: String, isWarning: Bool) {
    let lines =
      ["MESSAGE=\(message)", "PRIORITY=\(isWarning ? 4 : 6)", "SYSLOG_IDENTIFIER=fingerkeyd", "SYSLOG_FACILITY=10"]
      + fields.map { "\(prefix)\($0.key)=\($0.value)" }
    let vectors = lines.compactMap { strdup($0) }.map { iovec(iov_base: $0, iov_len: strlen($0)) }
    sd_journal_sendv(vectors, CInt(vectors.count))
    for vector in vectors { free(vector.iov_base) }
  }

  /// Gives `visit` the account's events, newest first, while it returns true. False if there is no journal to read.
  ///
  /// Anyone can write our fields, so only entries that journald itself traced to the service's unit are taken.
  static func read(about account: Account, _ visit: (JournalEntry) -> Bool) -> Bool {
    var journal: OpaquePointer?
    guard sd_journal_open(&journal, CInt(SD_JOURNAL_LOCAL_ONLY | SD_JOURNAL_SYSTEM)) >= 0 else { return false }
    defer { sd_journal_close(journal) }
    let matches = [
      "_SYSTEMD_UNIT=fingerkeyd.service", "_UID=0", "\(prefix)UID=\(account.uid)", "\(prefix)USER=\(account.name)",
    ]
    guard matches.allSatisfy({ sd_journal_add_match(journal, $0, 0) >= 0 }), sd_journal_seek_tail(journal) >= 0
    else { return false }
    while sd_journal_previous(journal) > 0, visit(entry(in: journal)) {}
    return true
  }

  private static func entry(in journal: OpaquePointer?) -> JournalEntry {
    var (microseconds, start, size): (UInt64, UnsafeRawPointer?, Int) = (0, nil, 0)
    var fields: [String: String] = [:]
    sd_journal_get_realtime_usec(journal, &microseconds)
    while sd_journal_enumerate_data(journal, &start, &size) > 0 {
      let line = UnsafeRawBufferPointer(start: start, count: size)
      guard line.starts(with: prefix.utf8), let equals = line.firstIndex(of: UInt8(ascii: "=")) else { continue }
      let name = String(decoding: line[prefix.utf8.count..<equals], as: UTF8.self)
      fields[name] = String(decoding: line[(equals + 1)...], as: UTF8.self)
    }
    return JournalEntry(date: Int(microseconds / 1_000_000), fields: fields)
  }
}
