internal import CPAM
import FingerKeyCore
import Glibc

/// A user, as the account database has them now.
package struct Account: Sendable {
  /// The account's line in the shadow file. Days count from 1970, and -1 is "not set".
  package struct Shadow: Sendable {
    package var hash: Secret
    package var lastChange: Int = -1
    package var maximumAge: Int = -1
    package var graceDays: Int = -1
    package var expiry: Int = -1

    package init(hash: Secret) { self.hash = hash }
  }

  /// The canonical name, which is safe as a path component.
  package let name: String
  package let uid: UInt32
  package let home: String
  /// Nil for a network account, or if it cannot be read.
  package var shadow: Shadow?

  package init(name: String, uid: UInt32, home: String, shadow: Shadow?) {
    (self.name, self.uid, self.home, self.shadow) = (name, uid, home, shadow)
  }

  package init?(name: String) { self.init { getpwnam_r(name, &$0, $1, $2, &$3) } }
  package init?(uid: UInt32) { self.init { getpwuid_r(uid, &$0, $1, $2, &$3) } }

  /// Locking puts a `!` before the hash and unlocking takes it away again. Neither is a new password.
  package var passwordHash: Secret? {
    shadow?.hash.withBytes { Secret($0.drop { $0 == UInt8(ascii: "!") }) }
  }

  /// As opposed to nothing, or a placeholder such as `*`. The shortest real hash has 13 characters.
  package var hasLocalPassword: Bool { (passwordHash?.count ?? 0) >= 13 }

  package var resetIsForced: Bool { shadow?.lastChange == 0 }

  /// Locked, expired, or so long past its password's age that it is inactive.
  package func isLocked(on date: Int) -> Bool {
    guard let shadow else { return false }
    let today = date / 86400
    let isInactive =
      shadow.lastChange > 0 && shadow.maximumAge >= 0 && shadow.graceDays >= 0
      && today - shadow.lastChange > shadow.maximumAge &+ shadow.graceDays
    return shadow.hash.withBytes { $0.first == UInt8(ascii: "!") } || (0...max(today, 0)).contains(shadow.expiry)
      || isInactive
  }

  private typealias LookUp<Entry> = (inout Entry, UnsafeMutablePointer<CChar>, Int, inout UnsafeMutablePointer<Entry>?)
    -> CInt

  private init?(_ lookUp: LookUp<passwd>) {
    let user = Self.find(passwd(), lookUp) { (Self.text($0.pw_name), $0.pw_uid, Self.text($0.pw_dir)) }
    guard let (name, uid, home) = user, name.isPathComponent, name == name.printable else { return nil }
    let lookUpShadow: LookUp<spwd> = { getspnam_r(name, &$0, $1, $2, &$3) }
    let shadow = Self.find(spwd(), lookUpShadow) { entry in
      let hash = UnsafeRawBufferPointer(start: entry.sp_pwdp, count: entry.sp_pwdp.map { strlen($0) } ?? 0)
      var shadow = Shadow(hash: Secret(hash))
      (shadow.lastChange, shadow.maximumAge) = (entry.sp_lstchg, entry.sp_max)
      (shadow.graceDays, shadow.expiry) = (entry.sp_inact, entry.sp_expire)
      return shadow
    }
    // The C library takes a fault in that file for "no entry" and asks the next source. That must not hide a lock.
    do throws(Errno) { if shadow == nil { _ = try File("/etc/shadow").read(limit: 64 << 20) } } catch {
      guard [ENOENT, EACCES].contains(error.code) else { return nil }
    }
    self.init(name: name, uid: uid, home: home, shadow: shadow)
  }

  /// The entry's strings live in a buffer that is wiped afterwards, so `copy` must take what it needs.
  private static func find<Entry, Value>(_ empty: Entry, _ lookUp: LookUp<Entry>, _ copy: (Entry) -> Value) -> Value? {
    let size = 16384
    let buffer = UnsafeMutablePointer<CChar>.allocate(capacity: size)
    defer {
      explicit_bzero(buffer, size)
      buffer.deallocate()
    }
    var (entry, found): (Entry, UnsafeMutablePointer<Entry>?) = (empty, nil)
    return lookUp(&entry, buffer, size, &found) == 0 && found != nil ? copy(entry) : nil
  }

  private static func text(_ start: UnsafeMutablePointer<CChar>?) -> String { start.map { String(cString: $0) } ?? "" }
}
