import FingerKeyCore
import FingerKeySystem
import Glibc

/// Looks up names as the account database spells them. Each look-up returns nil if there is no such account.
@EventLoop
enum UserName {
  nonisolated static let root: String = "root"

  private static let lookups: BlockingLookups<String, String?> = BlockingLookups(
    timeout: Limits.accountLookupTime)

  static func of(uid: uid_t) async throws(Refusal) -> String? {
    try await find(key: "uid \(uid)") { getpwuid(uid)?.pointee.pw_name }
  }

  static func of(name: String) async throws(Refusal) -> String? {
    try await find(key: "name \(name)") { getpwnam(name)?.pointee.pw_name }
  }

  /// The home folder of the account.
  static func home(of name: String) async throws(Refusal) -> String? {
    try await find(key: "home \(name)") { getpwnam(name)?.pointee.pw_dir }
  }

  /// The ordinary user who became root through sudo, run0, doas or pkexec.
  static func behindSudo() async throws(Refusal) -> String? {
    guard geteuid() == 0 else { return nil }
    let person = try await namedByEnvironment()
    if person == root { return nil }
    return person
  }

  private static func namedByEnvironment() async throws(Refusal) -> String? {
    // run0 sets SUDO_USER too.
    let name = environmentVariable("SUDO_USER") ?? environmentVariable("DOAS_USER")
    if let name {
      return try await of(name: name)
    }
    guard let number = environmentVariable("PKEXEC_UID") else { return nil }
    guard let uid = uid_t(number) else { return nil }
    return try await of(uid: uid)
  }

  /// The C library has one buffer for all look-ups. That is safe here, because a command ends if a look-up times out.
  private static func find(
    key: String,
    _ lookUp: @escaping @Sendable () -> UnsafeMutablePointer<CChar>?
  ) async throws(Refusal) -> String? {
    let answer = await lookups.value(for: key) {
      guard let field = lookUp() else { return nil }
      return String(cString: field)
    }
    if let answer { return answer }
    if Task.isCancelled { throw Refusal.stopped }
    throw Refusal.slowAccountLookup
  }
}
