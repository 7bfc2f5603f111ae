import FingerKeyCore
import FingerKeySystem
import Glibc

/// Names as the account database spells them. Each is nil if there is no such account.
@EventLoop
enum UserName {
  private static let lookups: BlockingLookups<String, String?> = BlockingLookups(patience: Limits.accountLookupTime)

  static func of(uid: uid_t) async throws(Refusal) -> String? { try await find("uid \(uid)") { getpwuid(uid) } }
  static func of(name: String) async throws(Refusal) -> String? { try await find("name \(name)") { getpwnam(name) } }

  /// The ordinary user who became root through sudo, run0, doas or pkexec.
  static func behindSudo() async throws(Refusal) -> String? {
    guard geteuid() == 0 else { return nil }
    var person: String?
    if let name = environment("SUDO_USER") ?? environment("DOAS_USER") {
      person = try await of(name: name)
    } else if let uid = environment("PKEXEC_UID").flatMap({ uid_t($0) }) {
      person = try await of(uid: uid)
    }
    return person == "root" ? nil : person
  }

  /// The C library's buffer is shared, which is safe here: a command ends at the first look-up that is late.
  private static func find(_ key: String, _ lookUp: @escaping @Sendable () -> UnsafeMutablePointer<passwd>?)
    async throws(Refusal) -> String?
  {
    let answer = await lookups.value(for: key) { lookUp().map { String(cString: $0.pointee.pw_name) } }
    guard let answer else { throw Task.isCancelled ? .stopped : .slowAccountLookup }
    return answer
  }
}
