import FingerKey
import FingerKeyCommandSyntax
import FingerKeyMessages
import FingerKeyProtocol

/// The text that `status` shows: rows of a label and a value, and then the next step.
struct StatusTable {
  private var rows: [[String]] = []

  init(user: String) {
    add(StatusMessage.userLabel, user)
  }

  func lines(next: String) -> [String] {
    let label = TextStyle.bold.apply(to: StatusMessage.nextLabel.text, on: .output)
    return Layout.columns(rows) + ["", label + " " + next]
  }

  mutating func add(_ label: Message, _ value: String) {
    rows.append([label.text, value])
  }

  mutating func add(_ label: Message, _ value: Message) {
    add(label, value.text)
  }

  /// Adds a row for each reader. `names` is nil if the readers are not known.
  mutating func addReaders(_ names: [String]?) {
    guard let names else {
      add(StatusMessage.readerLabel, StatusMessage.readersUnknown)
      return
    }
    if names.isEmpty {
      add(StatusMessage.readerLabel, StatusMessage.noReaders)
    }
    for name in names {
      add(StatusMessage.readerLabel, name)
    }
  }

  /// Adds one row for all fingers. `names` is nil if the fingers are not known.
  mutating func addFingers(_ names: [String]?) {
    guard let names else {
      add(StatusMessage.fingersLabel, StatusMessage.fingersUnknown)
      return
    }
    if names.isEmpty {
      add(StatusMessage.fingersLabel, StatusMessage.noFingers)
    } else {
      add(StatusMessage.fingersLabel, Layout.list(names))
    }
  }

  mutating func addSignIn(_ status: Status, next: NextStep) {
    let state: Message =
      switch status.signIn {
      case .on where status.obstacle != nil: StatusMessage.signInBlocked
      case .on: StatusMessage.signInOn
      case .off: StatusMessage.signInOff
      case .revoked: StatusMessage.signInRevoked
      }
    add(StatusMessage.signInLabel, state)
    if let obstacle = Self.obstacleToShow(in: status, next: next) {
      rows.append(["", obstacle.message])
    }
    if status.misses > 0 {
      add(StatusMessage.missesLabel, StatusMessage.missesInRow(number: status.misses))
    }
  }

  mutating func addPAM(isSetUp: Bool) {
    let state = isSetUp ? StatusMessage.pamSetUp : StatusMessage.pamNotSetUp
    add(StatusMessage.pamLabel, state)
  }

  mutating func addCredentials(
    _ credentials: [Credential],
    lasting: [LastingCredential],
    passkeys: PasskeyStatus?,
    protection: Protection
  ) {
    for kind in CredentialKind.allCases {
      let ofKind = credentials.filter { $0.kind == kind }
      switch kind {
      case .signIn:
        continue
      case .token:
        add(StatusMessage.tokensLabel, Self.summary(of: ofKind, listedBy: .tokenList))
      case .key:
        if ofKind.isEmpty { continue }
        add(StatusMessage.keysLabel, Self.summary(of: ofKind, listedBy: .keyList))
      }
    }
    let sshKeys = lasting.of(.sshKey)
    if !sshKeys.isEmpty {
      add(LastingCommandMessage.sshKeysLabel, String(sshKeys.count))
    }
    if let passkeys {
      addPasskeys(passkeys)
    }
    let suspended = lasting.filter { $0.suspension != nil }
    if !suspended.isEmpty {
      add(LastingCommandMessage.suspendedLabel, Layout.list(suspended.map(\.shortLabel)))
    }
    switch protection {
    case .tpm: add(StatusMessage.secretsLabel, StatusMessage.sealedWithTPM)
    case .hostKey: add(StatusMessage.secretsLabel, StatusMessage.sealedWithHostKey)
    }
  }

  private mutating func addPasskeys(_ passkeys: PasskeyStatus) {
    if passkeys.isEnabled {
      add(PasskeyCommandMessage.statusLabel, PasskeyCommandMessage.statusOn(count: passkeys.count))
    } else if passkeys.count > 0 {
      add(PasskeyCommandMessage.statusLabel, PasskeyCommandMessage.statusOff(count: passkeys.count))
    }
  }

  /// The obstacle, unless another part of the report covers it.
  private static func obstacleToShow(in status: Status, next: NextStep) -> Refusal? {
    guard let obstacle = status.obstacle else { return nil }
    // The row above says that sign-in is off.
    if obstacle.has(SignInMessage.notEnabled) { return nil }
    if next.repeats(obstacle) { return nil }
    // Such an obstacle is the next step itself, or comes after a more urgent one.
    if status.enableBlocker != nil { return nil }
    return obstacle
  }

  private static func summary(of credentials: [Credential], listedBy command: Command) -> String {
    let erased = credentials.count(where: \.isRevoked)
    let valid = credentials.count - erased
    if credentials.isEmpty { return StatusMessage.noCredentials.text }
    if erased == 0 { return String(valid) }
    if valid == 0 {
      return StatusMessage.onlyErasedCredentials(erased: erased, command: command.rawValue).text
    }
    let message = StatusMessage.someErasedCredentials(
      valid: valid,
      erased: erased,
      command: command.rawValue)
    return message.text
  }
}
