internal import CFingerKeySystemd
import FingerKeySystem
import Glibc

/// Writes audit events to systemd's journal, and reads them back.
enum Journal {
  /// The names of journal fields. systemd.journal-fields(7) describes the standard ones.
  private enum FieldName {
    static let message: String = "MESSAGE"
    static let priority: String = "PRIORITY"
    static let identifier: String = "SYSLOG_IDENTIFIER"
    static let facility: String = "SYSLOG_FACILITY"

    // journald adds these two itself, so a sender cannot forge them.
    static let senderUnit: String = "_SYSTEMD_UNIT"
    static let senderUID: String = "_UID"

    /// The start of the name of each of our own fields.
    static let ownPrefix: String = "FINGERKEY_"
    static let accountUID: String = ownPrefix + AuditField.uid.rawValue
    static let accountName: String = ownPrefix + AuditField.user.rawValue
  }

  private static let identifier: String = "fingerkeyd"
  private static let unit: String = "fingerkeyd.service"
  private static let rootUID: uid_t = 0
  /// syslog.h shifts each facility left by three bits. The journal takes the plain number.
  private static let facility: CInt = LOG_AUTHPRIV >> 3
  private static let microsecondsPerSecond: UInt64 = 1_000_000

  /// Writes one event. The names in `fields` get the prefix `FINGERKEY_`.
  static func write(
    _ fields: [String: String],
    message: String,
    isWarning: Bool
  ) {
    let priority = isWarning ? LOG_WARNING : LOG_INFO
    var assignments = [
      "\(FieldName.message)=\(message)",
      "\(FieldName.priority)=\(priority)",
      "\(FieldName.identifier)=\(identifier)",
      "\(FieldName.facility)=\(facility)",
    ]
    for (name, value) in fields {
      assignments.append("\(FieldName.ownPrefix)\(name)=\(value)")
    }
    send(assignments)
  }

  /// Passes the account's events to `visit`, newest first, for as long as it returns true.
  ///
  /// - Returns: False if there is no journal to read.
  static func read(
    about account: Account,
    _ visit: (JournalEntry) -> Bool
  ) -> Bool {
    var journal: OpaquePointer?
    let flags = CInt(SD_JOURNAL_LOCAL_ONLY | SD_JOURNAL_SYSTEM)
    guard sd_journal_open(&journal, flags) >= 0 else { return false }
    defer { sd_journal_close(journal) }

    // Anyone can write our fields, so accept only entries that journald traced to our own unit.
    let matches = [
      "\(FieldName.senderUnit)=\(unit)",
      "\(FieldName.senderUID)=\(rootUID)",
      "\(FieldName.accountUID)=\(account.uid)",
      "\(FieldName.accountName)=\(account.name)",
    ]
    for match in matches {
      guard sd_journal_add_match(journal, match, 0) >= 0 else { return false }
    }

    guard sd_journal_seek_tail(journal) >= 0 else { return false }
    while sd_journal_previous(journal) > 0 {
      let wantsMore = visit(currentEntry(in: journal))
      if !wantsMore { break }
    }
    return true
  }

  /// Each field is sent separately with its length, so no value can start another field.
  private static func send(_ assignments: [String]) {
    var vectors: [iovec] = []
    defer {
      for vector in vectors {
        free(vector.iov_base)
      }
    }
    for assignment in assignments {
      guard let copy = strdup(assignment) else { continue }
      vectors.append(iovec(iov_base: copy, iov_len: strlen(copy)))
    }
    sd_journal_sendv(vectors, CInt(vectors.count))
  }

  private static func currentEntry(in journal: OpaquePointer?) -> JournalEntry {
    var microseconds: UInt64 = 0
    sd_journal_get_realtime_usec(journal, &microseconds)
    return JournalEntry(
      date: Int(microseconds / microsecondsPerSecond),
      fields: ownFields(in: journal)
    )
  }

  private static func ownFields(in journal: OpaquePointer?) -> [String: String] {
    let prefix = FieldName.ownPrefix.utf8
    var fields: [String: String] = [:]
    var start: UnsafeRawPointer?
    var size = 0
    while sd_journal_enumerate_data(journal, &start, &size) > 0 {
      // SAFETY: These bytes are valid only until the next call, so they are copied here.
      let assignment = UnsafeRawBufferPointer(start: start, count: size)
      guard assignment.starts(with: prefix) else { continue }
      guard let equalsSign = assignment.firstIndex(of: UInt8(ascii: "=")) else { continue }

      let nameBytes = assignment[prefix.count..<equalsSign]
      let valueBytes = assignment[(equalsSign + 1)...]
      let name = String(decoding: nameBytes, as: UTF8.self)
      fields[name] = String(decoding: valueBytes, as: UTF8.self)
    }
    return fields
  }
}
