import FingerKeyCore
import FingerKeyMessages
import FingerKeySystem
import Glibc

/// The process behind a bus connection.
package struct Caller: Sendable {
  /// The effective uid when it connected, as the kernel told the bus. Zero inside `sudo`.
  package let uid: UInt32
  package let pid: Int32
  /// The path of its executable, or its Flatpak id. Safe to print.
  package let program: String
  /// Set for a Flatpak, which is then confined to this id.
  package let sandbox: AppID?

  package init(uid: UInt32, pid: Int32, program: String, sandbox: AppID?) {
    (self.uid, self.pid, self.program, self.sandbox) = (uid, pid, program, sandbox)
  }

  /// Nil if the process has gone, is no longer that user's, or cannot be shown to be inside or outside a sandbox.
  package init?(uid: UInt32, pid: Int32) {
    do throws(Errno) {
      let process = try ProcessFolder(pid: pid)
      // A connection can outlive the process that made it, whose id may then go to someone else.
      guard try process.status().userIDs.contains(uid) else { return nil }
      let sandbox = try Self.sandbox(root: File("root", in: process.directory.descriptor, flags: O_DIRECTORY))
      let program = File.destination(ofLink: "exe", in: process.directory.descriptor) ?? "an unknown program"
      self.init(uid: uid, pid: pid, program: (sandbox?.name ?? program).printable, sandbox: sandbox)
    } catch {
      return nil
    }
  }

  /// The last part of `program`.
  package var shortName: String { String(program.split(separator: "/").last ?? "") }

  /// Flatpak puts this file at the root of the sandbox and of its bus proxy, where the app cannot change it.
  private static func sandbox(root: borrowing File) throws(Errno) -> AppID? {
    let info: Secret
    do { info = try File(".flatpak-info", in: root.descriptor, flags: O_NOFOLLOW).read(limit: 1 << 20) } catch {
      guard error.code == ENOENT else { throw error }
      return nil
    }
    let section = info.revealText().split(separator: "\n").drop { $0 != "[Application]" && $0 != "[Runtime]" }
    let name = section.dropFirst().prefix { !$0.hasPrefix("[") }.first { $0.hasPrefix("name=") }?.dropFirst(5)
    guard let name, let app = try? AppID(validating: String(name)) else { throw Errno(EBADMSG) }
    return app
  }
}
