import FingerKeyCore
import FingerKeyMessages
import FingerKeySettings

/// Makes the message for a wrong value, from the line number and the key.
typealias ValueError = @Sendable (Int, String) -> Message

/// One setting: its name, what it takes, and where the value goes.
package struct SettingsKey: Sendable {
  package let name: String
  let expects: ValueError
  /// False if the text is not a value of this setting.
  let store: @Sendable (String, inout Settings) -> Bool

  fileprivate init<Value>(_ name: String, _ path: WritableKeyPath<Settings, Value> & Sendable, _ form: Form<Value>) {
    self.init(name: name, expects: form.expects) { text, settings in
      guard let value = form.read(text) else { return false }
      settings[keyPath: path] = value
      return true
    }
  }

  fileprivate init(
    name: String, expects: @escaping ValueError, store: @escaping @Sendable (String, inout Settings) -> Bool
  ) {
    (self.name, self.expects, self.store) = (name, expects, store)
  }
}

extension Settings {
  package static let keys: [SettingsKey] =
    [
      SettingsKey("enabled", \.rules.isEnabled, flag),
      SettingsKey("attempts", \.rules.attempts, number(1...20)),
      SettingsKey("lockout-after", \.rules.lockoutAfter, number(1...100)),
      SettingsKey("pause", \.rules.pause, time(upTo: 86400)),
      // A reader that waits for three minutes reports that it has overheated.
      SettingsKey("timeout", \.timeout, time(upTo: 120)),
      SettingsKey("idle-limit", \.rules.idleLimit, time(upTo: 3650 * 86400)),
      SettingsKey("token-lifetime", \.rules.tokenLifetime, time(upTo: 3650 * 86400)),
      SettingsKey("first-login", \.firstLogin, firstLoginChoice),
      SettingsKey("reader", \.reader, Form(expects: SettingsMessage.needsReaderName) { .some($0.isEmpty ? nil : $0) }),
      SettingsKey("docked-readers", \.dockedReaders, readerNames),
      SettingsKey("tpm", \.tpm, tpmChoice),
      SettingsKey("tpm-pcrs", \.tpmPCRs, registers),
      SettingsKey("require-tpm", \.requiresTPM, flag),
      SettingsKey("network-accounts", \.rules.allowsNetworkAccounts, flag),
      SettingsKey("list-keys", \.listsKeys, flag),
      SettingsKey(
        "print-store", \.printStore, Form(expects: SettingsMessage.needsAbsolutePath) { $0.hasPrefix("/") ? $0 : nil }),
      SettingsKey("login-services", \.loginServices, services),
    ]
    // `PromptMode` reads these from the lines themselves, as it does in the PAM module.
    + PromptMode.allCases.map { mode in
      SettingsKey(name: mode.key, expects: services.expects) { text, _ in services.read(text) != nil }
    }
}

private struct Form<Value>: Sendable {
  let expects: ValueError
  let read: @Sendable (String) -> Value?
}

private let flag: Form<Bool> = Form(expects: SettingsMessage.needsYesOrNo) {
  ["yes": true, "true": true, "on": true, "1": true, "no": false, "false": false, "off": false, "0": false][
    $0.lowercased()]
}

private func number(_ range: ClosedRange<Int>) -> Form<Int> {
  let expects: ValueError = {
    SettingsMessage.needsNumber(line: $0, key: $1, least: range.lowerBound, most: range.upperBound)
  }
  return Form(expects: expects) {
    Int($0).flatMap { range.contains($0) ? $0 : nil }
  }
}

/// A bare number is refused: `idle-limit = 7` could mean seconds or days.
private func time(upTo limit: Int) -> Form<Int> {
  let expects: ValueError = { SettingsMessage.needsTime(line: $0, key: $1, most: TimeSpan.text(seconds: limit)) }
  return Form(expects: expects) {
    TimeSpan.seconds(in: $0).flatMap { (1...limit).contains($0) ? $0 : nil }
  }
}

private let firstLoginChoice: Form<Settings.FirstLogin> = Form(expects: SettingsMessage.needsFirstLoginChoice) {
  Settings.FirstLogin(rawValue: $0.lowercased())
}

private let tpmChoice: Form<Settings.TPMChoice> = Form(
  expects: SettingsMessage.needsTPMChoice
) {
  $0.lowercased() == "auto" ? .auto : flag.read($0) == false ? .off : $0.contains(":") ? .tcti($0) : nil
}

private let registers: Form<[Int]> = Form(expects: SettingsMessage.needsPCRs) { text in
  let words = text.split { $0 == "," || $0 == "+" || $0.isWhitespace }
  let numbers = words.compactMap { number(0...23).read(String($0)) }
  return numbers.count == words.count ? Set(numbers).sorted() : nil
}

private let readerNames: Form<[String]> = Form(expects: SettingsMessage.needsReaderNames) { text in
  let names = text.split(separator: ",").map { $0.split(whereSeparator: \.isWhitespace).joined(separator: " ") }
  return names.filter { !$0.isEmpty }
}

private let services: Form<[String]> = Form(expects: SettingsMessage.needsServices) { text in
  let names = text.lowercased().split { $0 == "," || $0 == " " || $0 == "\t" }.map(String.init)
  let isPlain = names.joined().allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || "-_.@+".contains($0)) }
  return isPlain ? names : nil
}
