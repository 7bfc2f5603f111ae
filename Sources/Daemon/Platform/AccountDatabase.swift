internal import CFingerKeyPAM
import FingerKeyCore
import FingerKeyMessages
import FingerKeySystem
import Glibc

/// Reads accounts through the C library. Every call can block while a directory server is slow.
package enum AccountDatabase {
  /// The buffer sizes to try in turn. The C library needs room for the longest line that it reads
  /// during the search, even if that line belongs to another user.
  private static let bufferSizes: [Int] = [4 << 10, 64 << 10, 1 << 20, 16 << 20]

  /// The last four parameters of `getpwnam_r` and similar functions, and their result.
  private typealias EntryLookup<Entry> = (
    _ entry: inout Entry,
    _ buffer: UnsafeMutablePointer<CChar>,
    _ size: Int,
    _ found: inout UnsafeMutablePointer<Entry>?
  ) -> CInt

  /// Looks up an account.
  ///
  /// - Returns: The account, or nil if there is none.
  /// - Throws: A refusal if any part of the account cannot be read, because that could hide a lock.
  package static func account(_ query: AccountQuery) throws(Refusal) -> Account? {
    guard var account = try passwdEntry(query) else { return nil }

    // The name is used in paths, and is shown in messages and in the journal.
    guard account.name.isPathComponent else { return nil }
    if account.name.containsControlCharacter { return nil }

    account.shadow = try shadowEntry(of: account.name)
    if account.lacksUsableHash {
      account.isLocal = try passwdFileLists(account.name)
    }
    return account
  }

  /// Whether `/etc/passwd` lists the name. It asks no server.
  static func isLocal(_ name: String) -> Bool {
    do {
      return try passwdFileLists(name)
    } catch {
      return false
    }
  }

  // MARK: The passwd entry

  private static func passwdEntry(_ query: AccountQuery) throws(Refusal) -> Account? {
    let lookup: EntryLookup<passwd> = { entry, buffer, size, found in
      switch query {
      case .uid(let uid):
        getpwuid_r(uid, &entry, buffer, size, &found)
      case .name(let name), .untrustedName(let name):
        getpwnam_r(name, &entry, buffer, size, &found)
      }
    }
    do {
      return try find(passwd(), with: lookup, copy: makeAccount)
    } catch {
      let message = RefusalMessage.accountDatabaseUnreadable(error: error.description)
      throw Refusal(.serviceUnavailable, message)
    }
  }

  private static func makeAccount(from entry: passwd) -> Account {
    var account = Account(
      name: text(entry.pw_name),
      uid: entry.pw_uid,
      home: text(entry.pw_dir),
      shadow: nil
    )
    account.passwordField = secret(entry.pw_passwd)
    return account
  }

  private static func passwdFileLists(_ name: String) throws(Refusal) -> Bool {
    do {
      return try AccountFile.passwd.hasLine(for: name)
    } catch {
      throw refusal(for: error, in: .passwd)
    }
  }

  // MARK: The shadow entry

  private static func shadowEntry(of name: String) throws(Refusal) -> Account.Shadow? {
    let lookup: EntryLookup<spwd> = { entry, buffer, size, found in
      getspnam_r(name, &entry, buffer, size, &found)
    }
    do throws(Errno) {
      if let shadow = try find(spwd(), with: lookup, copy: makeShadow) {
        return shadow
      }
      // The C library also reports "no entry" for a fault in the file or in the user's line.
      if try AccountFile.shadow.hasLine(for: name) {
        throw Errno(EBADMSG)
      }
      return nil
    } catch {
      // The machine has no shadow file.
      if error.code == ENOENT { return nil }
      // Only root can read the file. Only the service, which is root, relies on the answer.
      if error.code == EACCES && geteuid() != 0 { return nil }
      throw refusal(for: error, in: .shadow)
    }
  }

  private static func makeShadow(from entry: spwd) -> Account.Shadow {
    var shadow = Account.Shadow(hash: secret(entry.sp_pwdp))
    shadow.lastChange = entry.sp_lstchg
    shadow.maximumAge = entry.sp_max
    shadow.graceDays = entry.sp_inact
    shadow.expiry = entry.sp_expire
    return shadow
  }

  // MARK: Calling the C library

  /// Runs a look-up with larger and larger buffers until the entry fits.
  ///
  /// SAFETY: The entry's strings point into a buffer that is wiped and freed before this returns.
  /// So `copy` must copy everything that it needs.
  private static func find<Entry, Value>(
    _ emptyEntry: Entry,
    with lookup: EntryLookup<Entry>,
    copy: (Entry) -> Value
  ) throws(Errno) -> Value? {
    for size in bufferSizes {
      let buffer = UnsafeMutablePointer<CChar>.allocate(capacity: size)
      defer {
        explicit_bzero(buffer, size)
        buffer.deallocate()
      }

      var entry = emptyEntry
      var found: UnsafeMutablePointer<Entry>?
      let status = lookup(&entry, buffer, size, &found)
      switch status {
      case 0:
        if found == nil { return nil }
        return copy(entry)
      case ENOENT, ESRCH:
        // Some sources of accounts report "no such entry" as an error.
        return nil
      case ERANGE:
        continue
      default:
        throw Errno(status)
      }
    }
    throw Errno(ERANGE)
  }

  private static func refusal(for error: Errno, in file: AccountFile) -> Refusal {
    let message = RefusalMessage.accountFileUnreadable(
      path: file.path,
      error: error.description
    )
    return Refusal(.serviceUnavailable, message)
  }

  private static func text(_ string: UnsafeMutablePointer<CChar>?) -> String {
    guard let string else { return "" }
    return String(cString: string)
  }

  private static func secret(_ string: UnsafeMutablePointer<CChar>?) -> Secret {
    guard let string else { return Secret([]) }
    let bytes = UnsafeRawBufferPointer(start: string, count: strlen(string))
    return Secret(bytes)
  }
}
