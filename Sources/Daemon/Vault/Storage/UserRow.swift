import FingerKeyPolicy

/// Converts between a `UserState` and a row of the table `users`.
enum UserRow {
  /// The order in which the functions below write and read values.
  static let columns: [String] = [
    "uid",
    "told",
    "misses",
    "locked_out",
    "pause_boot",
    "pause_start_ms",
    "pause_length_ms",
    "wrong_passwords",
    "wait_boot",
    "wait_start_ms",
    "wait_length_ms",
    "passkeys_enabled",
  ]

  static let select: String = """
    SELECT \(SQLList.names(columns)) FROM users WHERE name = ?
    """

  /// SQLite skips a write that changes nothing. The counter `writes` makes every write a change.
  static let store: String = """
    INSERT INTO users (name, \(SQLList.names(columns)))
    VALUES (?, \(SQLList.placeholders(for: columns)))
    ON CONFLICT DO UPDATE SET writes = writes + 1, \(SQLList.updates(of: columns))
    """

  // MARK: Writing

  static func values(of state: UserState, uid: UInt32) -> [DatabaseValue] {
    var values = [
      DatabaseValue(Int(uid)),
      DatabaseValue(state.noticeWasShown),
      DatabaseValue(state.misses.count),
      DatabaseValue(state.misses.isLockedOut),
    ]
    values += pauseValues(of: state.misses.pause)
    values.append(DatabaseValue(state.wrongPasswords.count))
    values += pauseValues(of: state.wrongPasswords.pause)
    values.append(DatabaseValue(state.passkeysAreEnabled))
    return values
  }

  private static func pauseValues(of pause: Pause?) -> [DatabaseValue] {
    [
      DatabaseValue(pause?.boot),
      DatabaseValue(pause?.start),
      DatabaseValue(pause?.length),
    ]
  }

  // MARK: Reading

  /// Returns the state without its credentials and apps, which are in other tables.
  static func readState(from row: inout DatabaseRow) throws(VaultError) -> UserState {
    // The uid is not part of the state. `Vault.followChangeOfUID` compares it.
    _ = try row.readInteger()
    var state = UserState()
    state.noticeWasShown = try row.readFlag()
    state.misses = try readMisses(from: &row)
    state.wrongPasswords = try readWrongPasswords(from: &row)
    state.passkeysAreEnabled = try row.readFlag()
    return state
  }

  private static func readMisses(from row: inout DatabaseRow) throws(VaultError) -> Misses {
    let count = try row.readCount()
    let isLockedOut = try row.readFlag()
    let pause = try readPause(from: &row)
    return Misses(count: count, isLockedOut: isLockedOut, pause: pause)
  }

  private static func readWrongPasswords(
    from row: inout DatabaseRow
  ) throws(VaultError) -> WrongPasswords {
    let count = try row.readCount()
    let pause = try readPause(from: &row)
    return WrongPasswords(count: count, pause: pause)
  }

  private static func readPause(from row: inout DatabaseRow) throws(VaultError) -> Pause? {
    let boot = try row.readOptionalText()
    let start = try row.readOptionalDuration()
    let length = try row.readOptionalDuration()
    guard let boot else { return nil }
    guard let start else { throw .damaged }
    guard let length else { throw .damaged }
    return Pause(boot: boot, start: start, length: length)
  }
}
