/// What is wrong with the settings file.
package enum SettingsMessage {
  package static let fingerIsOff: Message = Message(
    "settings.finger-is-off",
    "The finger is off until the settings are fixed, so use your password.")

  package static let fileTooLarge: Message = Message(
    "settings.file-too-large",
    "/etc/fingerkey.conf is over 64 KiB.")

  package static func fileUnreadable(error: String) -> Message {
    Message(
      "settings.file-unreadable",
      "/etc/fingerkey.conf cannot be read ({error}).",
      ["error": error])
  }

  package static let notText: Message = Message(
    "settings.not-text",
    "/etc/fingerkey.conf, line 1: the file is not UTF-8 text.")

  package static func notKeyAndValue(line: Int, text: String) -> Message {
    Message(
      "settings.not-key-and-value",
      "/etc/fingerkey.conf, line {line}: `{text}` is not of the form `key = value`.",
      ["line": line, "text": text])
  }

  package static func unknownKey(line: Int, key: String, nearest: String) -> Message {
    Message(
      "settings.unknown-key",
      "/etc/fingerkey.conf, line {line}: there is no setting `{key}` (the nearest is `{nearest}`).",
      ["line": line, "key": key, "nearest": nearest])
  }

  package static func conflictingValue(line: Int, key: String, earlier: Int) -> Message {
    Message(
      "settings.conflicting-value",
      "/etc/fingerkey.conf, line {line}: `{key}` already has another value on line {earlier}.",
      ["line": line, "key": key, "earlier": earlier])
  }

  package static func conflictingMode(line: Int, earlier: Int) -> Message {
    Message(
      "settings.conflicting-mode",
      "/etc/fingerkey.conf, line {line}: a service here already has another mode on line {earlier}.",
      ["line": line, "earlier": earlier])
  }

  package static func needsYesOrNo(line: Int, key: String) -> Message {
    Message(
      "settings.needs-yes-or-no",
      "/etc/fingerkey.conf, line {line}: `{key}` must be yes or no.",
      ["line": line, "key": key])
  }

  package static func needsNumber(line: Int, key: String, least: Int, most: Int) -> Message {
    Message(
      "settings.needs-number",
      "/etc/fingerkey.conf, line {line}: `{key}` must be a number from {least} to {most}.",
      ["line": line, "key": key, "least": least, "most": most])
  }

  package static func needsTime(line: Int, key: String, most: String) -> Message {
    Message(
      "settings.needs-time",
      """
      /etc/fingerkey.conf, line {line}: `{key}` must be a whole number with a unit (s, min, h or d), from 1 s to \
      {most}.
      """,
      ["line": line, "key": key, "most": most])
  }

  package static func needsFirstLoginChoice(line: Int, key: String) -> Message {
    Message(
      "settings.needs-first-login-choice",
      "/etc/fingerkey.conf, line {line}: `{key}` must be auto, password or finger.",
      ["line": line, "key": key])
  }

  package static func needsApprovalChoice(line: Int, key: String) -> Message {
    Message(
      "settings.needs-approval-choice",
      "/etc/fingerkey.conf, line {line}: `{key}` must be job or each.",
      ["line": line, "key": key])
  }

  package static func needsReaderName(line: Int, key: String) -> Message {
    Message(
      "settings.needs-reader-name",
      "/etc/fingerkey.conf, line {line}: `{key}` must be part of a reader's name.",
      ["line": line, "key": key])
  }

  package static func needsReaderNames(line: Int, key: String) -> Message {
    Message(
      "settings.needs-reader-names",
      "/etc/fingerkey.conf, line {line}: `{key}` must be parts of readers' names, with commas between them.",
      ["line": line, "key": key])
  }

  package static func needsTPMChoice(line: Int, key: String) -> Message {
    Message(
      "settings.needs-tpm-choice",
      "/etc/fingerkey.conf, line {line}: `{key}` must be auto, off, or a TCTI string such as device:/dev/tpmrm0.",
      ["line": line, "key": key])
  }

  package static func needsPCRs(line: Int, key: String) -> Message {
    Message(
      "settings.needs-pcrs",
      "/etc/fingerkey.conf, line {line}: `{key}` must be PCR numbers from 0 to 23, or nothing.",
      ["line": line, "key": key])
  }

  package static func needsAbsolutePath(line: Int, key: String) -> Message {
    Message(
      "settings.needs-absolute-path",
      "/etc/fingerkey.conf, line {line}: `{key}` must be an absolute path.",
      ["line": line, "key": key])
  }

  package static func needsServices(line: Int, key: String) -> Message {
    Message(
      "settings.needs-services",
      "/etc/fingerkey.conf, line {line}: `{key}` must be names of PAM services, with commas or spaces between.",
      ["line": line, "key": key])
  }
}
