import FingerKeyCore
import FingerKeyPolicy
import FingerKeySystem
import FingerKeyTestSupport
import Glibc
import Testing

@testable import FingerKeyVault

/// Kills a real process with SIGKILL before each SQL statement that opening the vault runs.
struct KilledMigrationTests: VaultFixture {
  /// The state before the migration. Each process gets its own copy.
  let folder: Folder

  private let machineID = "one"
  private let token = Secret("the token")
  private let prints = [TrustedPrint(finger: .leftRing, digest: [4])]

  init() throws {
    folder = try Folder()
  }

  @Test func anEmptyDatabaseSurvivesAKillAtEachStep() throws {
    try killAtEachStatement(startingFromFormat: 0) { vault in
      #expect(try vault.loadState(of: alice) == UserState())
      let state = try storeSampleState(in: vault)
      try expectSampleState(state, in: vault)
    }
  }

  @Test func formatOneSurvivesAKillAtEachStep() throws {
    let state = try storeSampleState(in: open(machineID: machineID))
    try goBackToFormatOne()
    let tables = try DatabaseDump(of: folder).rowsByTable
    #expect(tables.count == 5)
    #expect(tables.values.allSatisfy { !$0.isEmpty })

    try killAtEachStatement(startingFromFormat: 1) { vault in
      try expectSampleState(state, in: vault)
    }
  }

  @Test func theStateThatTheReleaseMadeSurvivesAKillAtEachStep() throws {
    let tests = #filePath.split(separator: "/").dropLast(3).joined(separator: "/")
    let released = "/\(tests)/Released/state-host-key/files"
    for name in ["state.db", "host.key"] {
      let content = try File("\(released)/var/lib/fingerkey/\(name)").read(limit: 1 << 20)
      try folder.write(content.unprotectedBytes, to: name)
    }
    let releasedMachineID = try #require(File.text(at: released + "/etc/machine-id"))

    try killAtEachStatement(startingFromFormat: 1, machineID: releasedMachineID) { vault in
      let records = try vault.loadState(of: alice).records
      #expect(Set(records.keys.map(\.kind)) == [.signIn, .token, .key])
      for (id, record) in records where id != .signIn && record.binding != nil {
        let sealed = try #require(try vault.secret(of: id, alice))
        #expect(sealed.open(key: vault.hostKey.sealingKey, for: id, record, of: alice) != nil)
        #expect(!record.isLasting)
      }
    }
  }

  // MARK: Killing

  /// After each kill, checks the database, opens it again, and passes the vault to `check`.
  private func killAtEachStatement(
    startingFromFormat format: Int,
    machineID: String = "one",
    check: (Vault) throws -> Void
  ) throws {
    let old = try DatabaseDump(of: folder)
    let new = try dumpAfterCompleteMigration()
    #expect(old.format == [[.integer(format)]])
    #expect(new.format == [[.integer(Schema.version)]])

    var killedBefore: [String] = []
    while true {
      let copy = try folder.makeCopy()
      let count = killedBefore.count
      guard let statement = try openAndKill(in: copy, afterStatements: count) else { break }

      let afterKill = try DatabaseDump(of: copy)
      if killedBefore.contains("COMMIT") {
        #expect(afterKill == new, "Killed before: \(statement)")
      } else {
        #expect(afterKill == old, "Killed before: \(statement)")
      }

      let vault = try Vault(directory: copy.path, machineID: machineID)
      #expect(try DatabaseDump(of: copy) == new)
      try check(vault)
      extendLifetime(copy)
      killedBefore.append(statement)
    }

    let steps = Schema.migrations[format...].flatMap(\.steps)
    let lastSteps = ["PRAGMA user_version = \(Schema.version)", "COMMIT"]
    #expect(Set(killedBefore).isSuperset(of: steps + lastSteps))
    #expect(killedBefore.last != "COMMIT", "One kill must come after the commit.")
  }

  private func dumpAfterCompleteMigration() throws -> DatabaseDump {
    let copy = try folder.makeCopy()
    _ = try Vault(directory: copy.path, machineID: machineID)
    return try DatabaseDump(of: copy)
  }

  /// Returns the statement that the process was about to run, or nil if it finished.
  private func openAndKill(in state: Folder, afterStatements count: Int) throws -> String? {
    let program = try pathOfProgram()
    let scratch = try Folder()
    defer { extendLifetime(scratch) }
    let output = try File(scratch["output"], flags: O_WRONLY | O_CREAT)
    let process = try ChildProcess(
      path: program,
      arguments: [program, state.path, machineID, String(count)],
      environment: nil,
      descriptors: [STDOUT_FILENO: output.descriptor],
      signals: .reset)

    let termination = process.wait()
    if termination == .exited(0) { return nil }
    try #require(termination == .killed(signal: SIGKILL))
    return String(decoding: try scratch.read("output"), as: UTF8.self)
  }

  /// SwiftPM builds the program in the same folder as the tests.
  private func pathOfProgram() throws -> String {
    let tests = try #require(File.destination(ofLink: "/proc/self/exe"))
    let lastSlash = try #require(tests.lastIndex(of: "/"))
    return tests[...lastSlash] + "FingerKeyKilledVault"
  }

  // MARK: Sample state

  /// Puts a row in every table.
  private func storeSampleState(in vault: Vault) throws -> UserState {
    var state = UserState()
    state.misses = Misses(count: 2)
    state.records[notes] = boundRecord
    state.apps["wallet"] = AppRecord(lastAccount: "ann", isDeclined: true)
    let sealed = try Sealed(
      [token],
      key: vault.hostKey.sealingKey,
      for: notes,
      boundRecord,
      of: alice)
    try vault.save(
      state,
      over: UserState(),
      of: alice,
      with: [.secret(sealed, of: notes)],
      durable: false)
    try vault.save(
      state,
      over: state,
      of: alice,
      with: [.trustedPrints(prints)],
      durable: false)
    return state
  }

  private func expectSampleState(_ expected: UserState, in vault: Vault) throws {
    let state = try vault.loadState(of: alice)
    #expect(state == expected)
    #expect(try vault.trustedPrints(of: alice) == prints)

    let record = try #require(state.records[notes])
    let sealed = try #require(try vault.secret(of: notes, alice))
    let parts = sealed.open(
      key: vault.hostKey.sealingKey,
      for: notes,
      record,
      of: alice)
    #expect(parts == [token])
  }
}
