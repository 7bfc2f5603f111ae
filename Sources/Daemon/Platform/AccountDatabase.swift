internal import CFingerKeyPAM
import FingerKeyCore
import FingerKeyMessages
import FingerKeySystem
import Glibc

package enum AccountQuery: Hashable, Sendable {
  case uid(UInt32)
  case name(String)
  /// A name that an ordinary user has sent, and that is not their own. Anyone can make up any number of these.
  case untrustedName(String)
}

/// Reads accounts through the C library. Every call can block for as long as a directory server takes.
package enum AccountDatabase {
  /// The C library needs room for the longest line that it passes on the way, whoever's it is.
  private static let longestEntry: Int = 16 << 20

  private typealias LookUp<Entry> = (inout Entry, UnsafeMutablePointer<CChar>, Int, inout UnsafeMutablePointer<Entry>?)
    -> CInt

  /// Nil if there is no such account. It throws if part of the answer cannot be read, since that could hide a lock.
  package static func account(_ query: AccountQuery) throws(Refusal) -> Account? {
    guard var account = try passwdEntry(query) else { return nil }
    guard account.name.isPathComponent, account.name == account.name.printable else { return nil }
    account.shadow = try shadowEntry(of: account.name)
    if account.lacksUsableHash { account.isLocal = try passwdFileLists(account.name) }
    return account
  }

  /// Whether `/etc/passwd` lists the name. It asks no server.
  static func isLocal(_ name: String) -> Bool { (try? passwdFileLists(name)) ?? false }

  private static func passwdEntry(_ query: AccountQuery) throws(Refusal) -> Account? {
    let lookUp: LookUp<passwd> =
      switch query {
      case .uid(let uid): { getpwuid_r(uid, &$0, $1, $2, &$3) }
      case .name(let name), .untrustedName(let name): { getpwnam_r(name, &$0, $1, $2, &$3) }
      }
    do {
      return try find(passwd(), lookUp) { entry in
        var account = Account(name: text(entry.pw_name), uid: entry.pw_uid, home: text(entry.pw_dir), shadow: nil)
        account.passwordField = secret(entry.pw_passwd)
        return account
      }
    } catch {
      throw unreadable("The account database", error)
    }
  }

  private static func shadowEntry(of name: String) throws(Refusal) -> Account.Shadow? {
    let lookUp: LookUp<spwd> = { getspnam_r(name, &$0, $1, $2, &$3) }
    do throws(Errno) {
      let found = try find(spwd(), lookUp) { entry in
        var shadow = Account.Shadow(hash: secret(entry.sp_pwdp))
        shadow.lastChange = entry.sp_lstchg
        shadow.maximumAge = entry.sp_max
        shadow.graceDays = entry.sp_inact
        shadow.expiry = entry.sp_expire
        return shadow
      }
      // The C library takes a fault in the file, or in the line, for "no entry".
      if found == nil, try file("/etc/shadow", hasLineOf: name) { throw Errno(EBADMSG) }
      return found
    } catch {
      // Only the service, which is root, relies on the answer.
      if error.code == ENOENT || (error.code == EACCES && geteuid() != 0) { return nil }
      throw unreadable("/etc/shadow", error)
    }
  }

  private static func passwdFileLists(_ name: String) throws(Refusal) -> Bool {
    do { return try file("/etc/passwd", hasLineOf: name) } catch { throw unreadable("/etc/passwd", error) }
  }

  /// Reads an account file of any length, one block at a time.
  private static func file(_ path: String, hasLineOf name: String) throws(Errno) -> Bool {
    let file = try File(path)
    let wanted = Array("\n\(name):".utf8)
    var matched = 1  // The first line has no line end before it.
    while true {
      let block = try file.readBlock()
      if block.isEmpty { return false }
      let isFound = block.withBytes { bytes in
        bytes.contains { byte in
          if byte != wanted[matched] { matched = 0 }
          if byte == wanted[matched] { matched += 1 }
          return matched == wanted.count
        }
      }
      if isFound { return true }
    }
  }

  /// The entry's strings live in a buffer that is wiped afterwards, so `copy` must take what it needs.
  private static func find<Entry, Value>(_ empty: Entry, _ lookUp: LookUp<Entry>, _ copy: (Entry) -> Value)
    throws(Errno) -> Value?
  {
    for size in [4096, 64 << 10, 1 << 20, longestEntry] {
      let buffer = UnsafeMutablePointer<CChar>.allocate(capacity: size)
      defer {
        explicit_bzero(buffer, size)
        buffer.deallocate()
      }
      var entry = empty
      var found: UnsafeMutablePointer<Entry>?
      let status = lookUp(&entry, buffer, size, &found)
      if status == 0 { return found == nil ? nil : copy(entry) }
      // Some sources say "no such entry" with an error.
      if status == ENOENT || status == ESRCH { return nil }
      guard status == ERANGE else { throw Errno(status) }
    }
    throw Errno(ERANGE)
  }

  private static func unreadable(_ what: String, _ error: Errno) -> Refusal {
    Refusal(.serviceUnavailable, "\(what) cannot be read (\(error)); use your password, and have root run `pwck`.")
  }

  private static func text(_ start: UnsafeMutablePointer<CChar>?) -> String { start.map { String(cString: $0) } ?? "" }

  private static func secret(_ start: UnsafeMutablePointer<CChar>?) -> Secret {
    Secret(UnsafeRawBufferPointer(start: start, count: start.map { strlen($0) } ?? 0))
  }
}
