import FingerKeyCore
import FingerKeyPolicy

@testable import FingerKeyVault

/// Whatever the database's rows contain, they allow nothing for prints that they were not made with.
///
/// Each field of the input is one column: first a user's row, then a credential's row.
/// The first byte of a field chooses its type.
enum FuzzedRecords: FuzzedParser {
  /// Each field begins with 0 for NULL, 1 for an integer, 2 for text or 3 for a blob.
  static var seeds: [String] {
    let pausedUser = ["1a", "1", "1\u{3}", "1", "2boot", "1zz", "1zzz", "1\u{4}", "2boot", "1a", "1b"]
    let token = ["2token", "2a.b", "0", "3m", "3e", "0", "1a", "1b", "0", "1", "2ann", "2tpm", "1", "0"]
    let ordinary = ["1", "0"]
    let suspended = ["1\u{1}", "2password-changed"]
    let details = ["3r", "1a", "2boot", "1a", "1b", "2old", "1a", "1b", "2boot", "1a", "1b"]

    let plainUser = ["1a", "1", "1", "1", "0", "0", "0", "1", "0", "0", "0"]
    let revokedSignIn = ["2sign-in", "2", "2revoked", "0", "0", "0", "1a", "1b", "0", "1", "0", "0", "1", "0"]
    let noDetails = CredentialRow.detailColumns.map { _ in "0" }

    let rows = [
      pausedUser + token + ordinary + details,
      plainUser + token + suspended + details,
      plainUser + revokedSignIn + ordinary + noDetails,
    ]
    return rows.map { $0.joined(separator: "\0") }
  }

  static func invariantHolds(for input: [UInt8]) -> Bool {
    guard framingSurvivesRoundTrip(Secret(input)) else { return false }

    let columns = fields(in: input).map(value)
    var userRow = DatabaseRow(columns: columns[...])
    var credentialRow = DatabaseRow(columns: columns.dropFirst(UserRow.columns.count))
    do {
      let state = try UserRow.readState(from: &userRow)
      let id = try CredentialRow.readID(from: &credentialRow)
      let record = try CredentialRow.readRecord(from: &credentialRow)
      return otherPrintsRevoke(record, as: id, in: state)
    } catch {
      // A row that is refused as damaged allows nothing.
      return true
    }
  }

  private static func framingSurvivesRoundTrip(_ framed: Secret) -> Bool {
    guard let parts = Crypto.parts(of: framed) else { return true }
    return Crypto.frame(parts) == framed
  }

  private static func otherPrintsRevoke(
    _ record: CredentialRecord,
    as id: CredentialID,
    in userState: UserState
  ) -> Bool {
    var state = userState
    state.records[id] = record
    var facts = factsThatAllow(record)
    let request = AccessRequest(.use, id)

    // These calls compute with the stored numbers, and must not trap.
    _ = state.reviewAndCheck(request, given: facts)
    _ = state.misses.triesLeft(under: PolicySettings(), at: facts.now)
    state.misses.add(under: PolicySettings(), at: facts.now)
    state.wrongPasswords.add(at: facts.now)
    _ = UserRow.values(of: state, uid: 1000)
    state.acceptPassword(given: facts)

    // This digest is longer than both of those that the record accepts.
    let enrollment = record.binding?.enrollment ?? []
    let enrollmentAfterRestore = record.enrollmentAfterRestore ?? []
    facts.enrollment = enrollment + enrollmentAfterRestore + [0]

    guard state.reviewAndCheck(request, given: facts) != nil else { return false }
    // Nothing but an administrator revokes a lasting credential.
    let staysBound = record.isLasting && record.binding != nil
    return (state.records[id]?.binding != nil) == staysBound
  }

  private static func factsThatAllow(_ record: CredentialRecord) -> PolicyInput {
    let now = Moment(date: 1_800_000_000, boot: "boot", uptime: .seconds(9))
    var facts = PolicyInput(now: now, machine: record.binding?.machine ?? [])
    facts.settings = PolicySettings()
    facts.accountIsLocked = false
    facts.accountIsRoot = false
    facts.origin.place = .activeSession(belongsToUser: true)
    facts.passwordIsLocal = true
    facts.enrollment = record.binding?.enrollment
    return facts
  }

  private static func value(from field: ArraySlice<UInt8>) -> DatabaseValue {
    let body = field.dropFirst()
    let choices: [DatabaseValue] = [
      .null,
      .integer(number(from: body)),
      .text(text(from: body)),
      .blob(Array(body)),
    ]
    return choose(from: choices, by: field)
  }
}
