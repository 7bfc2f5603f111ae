/// The journal fields of an audit event, without their prefix `FINGERKEY_`.
package enum AuditField: String {
  case event = "EVENT"
  case user = "USER"
  case uid = "UID"
  case program = "PROGRAM"
  case pid = "PID"
  case startedBy = "STARTED_BY"
  case request = "REQUEST"
  case service = "SERVICE"
  case kind = "KIND"
  case app = "APP"
  case reason = "REASON"
  case misses = "MISSES"
  case milliseconds = "MILLISECONDS"
}

extension JournalEntry {
  package subscript(field: AuditField) -> String? {
    fields[field.rawValue]
  }

  /// The field as a number. Limiting it to 32 bits keeps a sum of many from overflowing.
  package func number(_ field: AuditField) -> Int? {
    guard let text = self[field] else { return nil }
    guard let number = UInt32(text) else { return nil }
    return Int(number)
  }
}
