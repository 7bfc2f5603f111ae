import CFingerKeyPAMModule

/// Writes to the journal directly, because `pam_syslog` is variadic and Swift cannot call it.
func logWarning(_ sentence: String) {
  let lines: [String] = [
    "MESSAGE=" + sentence,
    "PRIORITY=4",  // LOG_WARNING
    "SYSLOG_FACILITY=10",  // LOG_AUTHPRIV
  ]

  var fields: [iovec] = []
  for line in lines {
    guard let copy = strdup(Bytes(line.utf8).cString) else { continue }
    let length = Int(strlen(copy))
    fields.append(iovec(iov_base: copy, iov_len: length))
  }

  sd_journal_sendv(fields, Int32(fields.count))
  for field in fields {
    free(field.iov_base)
  }
}
