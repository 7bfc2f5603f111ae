import FingerKeyCore
import FingerKeyPAMConfiguration
import FingerKeySystem
import Glibc

/// A folder from which libpam reads the stack for one password check. Only root can open it.
struct PasswordStackFolder {
  /// A user has one check at a time. So the folder with the user's uid is free, and one that a killed check has left
  /// behind is removed by the next.
  private static let pathPrefix: String = "/run/fingerkey/password-check-"

  let path: String
  private let user: String

  /// Makes the folder and writes the stack. The caller must call `remove`.
  ///
  /// - Returns: nil if that fails.
  init?(stack systemStack: PasswordStack, user: String) {
    guard user.isPathComponent else { return nil }
    guard let uid = getpwnam(user)?.pointee.pw_uid else { return nil }
    self.user = user
    path = Self.pathPrefix + String(uid)

    remove()
    do throws(Errno) {
      try Self.makeFolder(path)
      let stack = try withCopiedTallies(systemStack)
      try Self.write(Array(stack.text.utf8), to: "\(path)/\(PasswordStack.service)")
      // libpam logs an error if it finds no file for the service `other`.
      try Self.write([], to: "\(path)/other")
    } catch {
      remove()
      return nil
    }
  }

  func remove() {
    for name in Disk.names(in: path) {
      // An entry is a file, or a folder with one tally.
      let entry = "\(path)/\(name)"
      unlink("\(entry)/\(user)")
      Glibc.remove(entry)
    }
    rmdir(path)
  }

  /// Gives each call of pam_faillock a copy of the user's tally.
  ///
  /// The module opens a tally for writing even to read it, and the service's sandbox makes most folders read-only.
  private func withCopiedTallies(_ systemStack: PasswordStack) throws(Errno) -> PasswordStack {
    var stack = systemStack
    for (index, check) in systemStack.lockChecks.enumerated() {
      let systemFolder = FaillockSettings.tallyFolder(arguments: check.arguments, reading: Self.text)
      // Without a copy, the module looks for the tally itself.
      guard let tally = try? Disk.read("\(systemFolder)/\(user)") else { continue }

      let ownFolder = "\(path)/tally-\(index)"
      try Self.makeFolder(ownFolder)
      try Self.write(tally.content, to: "\(ownFolder)/\(user)")
      // The last `dir` wins.
      stack.lockChecks[index].arguments.append("dir=\(ownFolder)")
    }
    return stack
  }

  private static func text(at path: String) -> String? {
    guard let file = try? Disk.read(path) else { return nil }
    return String(decoding: file.content, as: UTF8.self)
  }

  private static func makeFolder(_ path: String) throws(Errno) {
    guard mkdir(path, S_IRWXU) == 0 else { throw Errno() }
  }

  private static func write(_ content: [UInt8], to path: String) throws(Errno) {
    let file = try File(path, flags: O_WRONLY | O_CREAT | O_EXCL)
    let count = Glibc.write(file.descriptor, content, content.count)
    guard count >= 0 else { throw Errno() }
    guard count == content.count else { throw Errno(ENOSPC) }
  }
}
