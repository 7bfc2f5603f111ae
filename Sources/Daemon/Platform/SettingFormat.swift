import FingerKeyMessages
import FingerKeySettings

/// Makes the message that says which values a setting accepts.
typealias InvalidValueMessage = @Sendable (_ line: Int, _ key: String) -> Message

/// How the value of a setting is written.
struct SettingFormat<Value>: Sendable {
  let errorMessage: InvalidValueMessage
  /// Returns the value, or nil if the text is not valid.
  let parse: @Sendable (String) -> Value?
}

extension SettingFormat where Value == Bool {
  static let yesOrNo: Self = Self(errorMessage: SettingsMessage.needsYesOrNo) { text in
    switch text.lowercased() {
    case "yes", "true", "on", "1": true
    case "no", "false", "off", "0": false
    default: nil
    }
  }
}

extension SettingFormat where Value == Int {
  static func number(in range: ClosedRange<Int>) -> Self {
    let errorMessage: InvalidValueMessage = { line, key in
      SettingsMessage.needsNumber(
        line: line,
        key: key,
        least: range.lowerBound,
        most: range.upperBound
      )
    }
    return Self(errorMessage: errorMessage) { text in
      guard let number = Int(text) else { return nil }
      guard range.contains(number) else { return nil }
      return number
    }
  }

  /// A time of 1 to `limit` seconds. It needs a unit: `idle-limit = 7` could mean seconds or days.
  static func time(upTo limit: Int) -> Self {
    let errorMessage: InvalidValueMessage = { line, key in
      SettingsMessage.needsTime(
        line: line,
        key: key,
        most: TimeSpan.text(seconds: limit)
      )
    }
    return Self(errorMessage: errorMessage) { text in
      guard let seconds = TimeSpan.seconds(in: text) else { return nil }
      guard (1...limit).contains(seconds) else { return nil }
      return seconds
    }
  }
}

extension SettingFormat where Value == Settings.FirstLogin {
  static let firstLoginChoice: Self = Self(
    errorMessage: SettingsMessage.needsFirstLoginChoice
  ) { text in
    Settings.FirstLogin(rawValue: text.lowercased())
  }
}

extension SettingFormat where Value == Settings.SSHApproval {
  static let approvalChoice: Self = Self(errorMessage: SettingsMessage.needsApprovalChoice) { text in
    Settings.SSHApproval(rawValue: text.lowercased())
  }
}

extension SettingFormat where Value == Settings.TPMChoice {
  static let tpmChoice: Self = Self(errorMessage: SettingsMessage.needsTPMChoice) { text in
    if text.lowercased() == "auto" { return .auto }

    // Every way to write "no" turns the TPM off. "yes" is not a choice.
    if let isOn = SettingFormat<Bool>.yesOrNo.parse(text) {
      if isOn { return nil }
      return .off
    }

    guard text.contains(":") else { return nil }
    return .tcti(text)
  }
}

extension SettingFormat where Value == [Int] {
  private static let validPCRs: ClosedRange<Int> = 0...23

  /// Numbers of TPM registers. The result is sorted, and has no duplicates.
  static let pcrNumbers: Self = Self(errorMessage: SettingsMessage.needsPCRs) { text in
    let words = text.split { character in
      character == "," || character == "+" || character.isWhitespace
    }
    var numbers: Set<Int> = []
    for word in words {
      guard let number = Int(word) else { return nil }
      guard validPCRs.contains(number) else { return nil }
      numbers.insert(number)
    }
    return numbers.sorted()
  }
}

extension SettingFormat where Value == String {
  static let absolutePath: Self = Self(errorMessage: SettingsMessage.needsAbsolutePath) { text in
    guard text.hasPrefix("/") else { return nil }
    return text
  }
}

extension SettingFormat where Value == String? {
  /// Any text is valid. An empty one means that no reader is preferred.
  static let readerName: Self = Self(errorMessage: SettingsMessage.needsReaderName) { text in
    if text.isEmpty { return .some(nil) }
    return text
  }
}

extension SettingFormat where Value == [String] {
  /// Names with commas between them. Each run of white space in a name becomes one space.
  static let readerNames: Self = Self(errorMessage: SettingsMessage.needsReaderNames) { text in
    var names: [String] = []
    for part in text.split(separator: ",") {
      let words = part.split(whereSeparator: \.isWhitespace)
      if words.isEmpty { continue }
      names.append(words.joined(separator: " "))
    }
    return names
  }

  /// Names of PAM services, with commas, spaces or tabs between them. The result is in lower case.
  static let serviceNames: Self = Self(errorMessage: SettingsMessage.needsServices) { text in
    let names = text.lowercased().split { character in
      character == "," || character == " " || character == "\t"
    }
    for name in names {
      guard name.allSatisfy(isAllowedInServiceName) else { return nil }
    }
    return names.map(String.init)
  }

  private static func isAllowedInServiceName(_ character: Character) -> Bool {
    guard character.isASCII else { return false }
    if character.isLetter { return true }
    if character.isNumber { return true }
    return "-_.@+".contains(character)
  }
}
