import FingerKeyCommandSyntax
import FingerKeyCore
import FingerKeyDBus
import FingerKeyJSON
import FingerKeyPlatform
import FingerKeyPolicy
import FingerKeyProtocol
import FingerKeySettings

@testable import FingerKeyPAMConfiguration
@testable import FingerKeyVault

private let busOptions: [MethodOption] = MethodOption.allCases

/// The parsers that we wrote. Each must take any bytes without trapping, and keep its promise.
enum FuzzTarget: String, CaseIterable {
  case settings, command, sudo, bus, records, pam

  /// False if the promise is broken.
  func holds(for input: [UInt8]) -> Bool {
    switch self {
    case .settings: Self.settingsAreInRangeOrExplained(input) && Self.nothingHidesALaterSetting(input)
    case .command: Self.commandLinesAreTakenOrExplained(input)
    case .sudo: Self.sudoFromStandardInputNeverGetsOurPrompt(input)
    case .bus: Self.busArgumentsAreTakenOrExplained(input)
    case .records: Self.storedRecordsReleaseNothingByThemselves(input)
    case .pam: Self.pamFilesAndTheirRecordKeepTheirBytes(input)
    }
  }

  /// Good input, to be mutated.
  var seeds: [[UInt8]] {
    let texts: [String] =
      switch self {
      case .settings:
        [
          "\u{FEFF}[x]\r\nEnabled = 'no' # c\r\npause=5\u{A0}min\nattempts = 2\ntpm-pcrs = 0,7\nterminal-services = su sudo\n"
        ]
          + Settings.keys.map { "\($0.name) = 1" }
      case .command:
        ["token\0store\0a.b\0--context\0{\"a\":[1,-2e3,\"\\u00e9\"]}\0--expires=12h", "enroll\0Right Index\0-y"]
          + Command.allCases.map { ($0.words + $0.syntax.options.map(\.flag)).joined(separator: "\0") }
      case .sudo: ["-u\0root\0--preserve-env=A\0A=b\0-hx\0-EH\0--chd\0/\0--\0id\0"]
      case .bus: busOptions.flatMap { option in (0..<6).map { "\(option.rawValue)\0\($0)sign-in" } }
      case .records:
        [
          "1a\01\01\u{3}\01\02boot\01zz\01zzz\01\u{4}\02boot\01a\01b\02token\02a.b\00\03m\03e\00\01a\01b\00\01\02ann\02tpm\01\00"
            + "\03r\01a\02boot\01a\01b\02old\01a\01b\02boot\01a\01b",
          "1a\01\01\01\00\00\00\01\00\00\00\02sign-in\02\02revoked\00\00\00\01a\01b\00\01\00\00\01\00"
            + String(repeating: "\00", count: Schema.detailColumns.count),
        ]
      case .pam:
        [
          "#%PAM\n@include common-auth\n-auth [success=2 default=ignore] \\\n pam_unix.so [a b] nullok # c\n",
          "auth [success=1] a\nauth required pam_fprintd.so\n",
          "fingerkey setup record 1\n2\n/a0\n0\n0\n3\n4201\nb1\nc",
        ]
      }
    return texts.map { Array($0.utf8) }
  }

  private static func settingsAreInRangeOrExplained(_ input: [UInt8]) -> Bool {
    do {
      let settings = try Settings(parsing: input)
      _ = settings.mode(of: "sudo")
      let rules = settings.rules
      return (1...20).contains(rules.attempts) && (1...120).contains(settings.timeout)
        && min(rules.lockoutAfter, rules.pause, rules.idleLimit, rules.tokenLifetime) > 0
        && settings.tpmPCRs.allSatisfy((0...23).contains) && settings.printStore.utf8.first == UInt8(ascii: "/")
    } catch {
      return error.problem.utf8.starts(with: "line ".utf8) && isPlain(error.problem)
    }
  }

  private static func nothingHidesALaterSetting(_ input: [UInt8]) -> Bool {
    let last = SettingsLine.all(in: input + "\nenabled = no".utf8).last
    return last?.key == Array("enabled".utf8) && last?.value == Array("no".utf8)
  }

  private static func pamFilesAndTheirRecordKeepTheirBytes(_ input: [UInt8]) -> Bool {
    let file = FileImage(content: input)
    let namesFprintd = PAMRule.all(in: input, path: "").contains { $0.module == PAMRule.fprintd }
    let edited = [file.removing(PAMRule.fprintd), file.naming(PAMRule.fingerkey, for: PAMRule.fprintd)]
    let changes = SetupRecord.changes(in: file) ?? [Change(path: "/a", before: file, after: nil)]
    return (namesFprintd || edited == [file, file])
      && SetupRecord.changes(in: SetupRecord.file(for: changes)) == changes
  }

  private static func commandLinesAreTakenOrExplained(_ input: [UInt8]) -> Bool {
    let words = fields(input).map(text)
    _ = Parser.wantsJSON(words)
    let jsonIsStable = words.allSatisfy { word in
      JSON(validating: word.json.text) != nil && JSON(validating: word).map { JSON(validating: $0.text) == $0 } != false
    }
    do { _ = try Parser.parse(words) } catch { return jsonIsStable && isPlain(error.message) }
    return jsonIsStable
  }

  private static func sudoFromStandardInputNeverGetsOurPrompt(_ input: [UInt8]) -> Bool {
    _ = SudoArguments.leaveUsualPrompt(Array("sudo\0".utf8) + input)
    return !SudoArguments.leaveUsualPrompt(Array("sudo\0-S\0".utf8) + input)
  }

  /// sd-bus parses the wire. What we parse is the values that it hands over: here a key, then a type and a value.
  private static func busArgumentsAreTakenOrExplained(_ input: [UInt8]) -> Bool {
    var (rest, given): (ArraySlice<ArraySlice<UInt8>>, BusDictionary) = (fields(input)[...], [:])
    while let key = rest.popFirst(), let value = rest.popFirst() {
      let (body, count) = (value.dropFirst(), number(value.dropFirst()))
      let choices: [BusValue] = [
        .string(text(body)), .bool(body.isEmpty), .int64(Int64(count)), .uint64(UInt64(truncatingIfNeeded: count)),
        .bytes(Secret(body)), .other,
      ]
      given[text(key)] = choices[Int(value.first ?? 0) % choices.count]
    }
    do throws(Refusal) {
      _ = try MethodOptions(given, allowed: busOptions)
      let app = try AppID(validating: text(input[...].prefix { $0 != 0 }))
      return isPlain(app.name) && (1...Limits.text).contains(app.name.utf8.count)
    } catch {
      return [.invalid, .tooLarge].contains(error.reason) && isPlain(error.message)
    }
  }

  /// Whatever the rows say, they do not match a host key and prints that they were not made with.
  private static func storedRecordsReleaseNothingByThemselves(_ input: [UInt8]) -> Bool {
    if let parts = Crypto.parts(of: Secret(input)), Crypto.frame(parts) != Secret(input) { return false }
    let columns = fields(input).map { field -> Column in
      let body = field.dropFirst()
      return [.null, .integer(number(body)), .text(text(body)), .blob(Array(body))][Int(field.first ?? 0) % 4]
    }
    guard var ledger = try? Schema.user(in: DatabaseRow(columns: columns[...])).ledger,
      let (id, record) = try? Schema.credential(in: DatabaseRow(columns: columns.dropFirst(Schema.userColumns.count)))
    else { return true }
    ledger.records[id] = record
    var facts = PolicyInput(
      now: Moment(date: 1_800_000_000, boot: "boot", uptime: .seconds(9)), machine: record.binding?.machine ?? [])
    (facts.rules, facts.accountIsLocked, facts.accountIsRoot) = (PolicySettings(), false, false)
    (facts.origin.place, facts.passwordIsLocal) = (.activeSession(isUsers: true), true)
    facts.enrollment = record.binding?.enrollment
    _ = ledger.refusal(for: AccessRequest(.use, id), given: facts)
    _ = ledger.misses.triesLeft(under: PolicySettings(), at: facts.now)
    ledger.misses.add(under: PolicySettings(), at: facts.now)
    ledger.wrongPasswords.add(at: facts.now)
    _ = Schema.columns(of: ledger, uid: 1000)
    ledger.acceptPassword(given: facts)
    facts.enrollment = (record.binding?.enrollment ?? []) + (record.enrollmentAfterRestore ?? []) + [0]
    return ledger.refusal(for: AccessRequest(.use, id), given: facts) != nil && ledger.records[id]?.binding == nil
  }

  private static func fields(_ input: [UInt8]) -> [ArraySlice<UInt8>] {
    input.split(separator: 0, omittingEmptySubsequences: false)
  }

  private static func text(_ bytes: ArraySlice<UInt8>) -> String { String(decoding: bytes, as: UTF8.self) }
  private static func number(_ bytes: ArraySlice<UInt8>) -> Int { bytes.reduce(0) { $0 &<< 8 | Int($1) } }

  private static func isPlain(_ text: String) -> Bool {
    !text.unicodeScalars.contains { $0.properties.generalCategory == .control }
  }
}

extension SettingsError {
  /// The message without the name of the file.
  fileprivate var problem: String { String(message.dropFirst("/etc/fingerkey.conf, ".count)) }
}
