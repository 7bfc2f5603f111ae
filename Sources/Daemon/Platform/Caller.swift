import FingerKeyCore
import FingerKeyMessages
import FingerKeyProtocol
import FingerKeySystem
import Glibc

/// The process that has made a bus connection.
package struct Caller: Sendable {
  private static let passkeyProgram: String = "fingerkey-passkeys"

  /// The effective uid at the time of connecting, as the kernel reported it to the bus.
  /// It is zero inside `sudo`.
  package let uid: UInt32
  package let pid: Int32
  /// The path of the caller's executable, or its Flatpak id. It is safe to print.
  package let program: String
  /// The id of a Flatpak app. Such a caller may use only the credentials of this id.
  package let sandbox: AppID?
  /// Whether it is the installed `fingerkey` command, under any of its names. That only asks for other programs.
  package var isOwnCommand: Bool = false
  /// Whether it is the unit that owns the passkey device. That only asks for the programs that have the device open.
  package var isPasskeyDevice: Bool = false
  /// The executable that has run the command, or that leads the job of an agent's client. It is safe to print.
  package var startedBy: String?

  package init(
    uid: UInt32,
    pid: Int32,
    program: String,
    sandbox: AppID?
  ) {
    self.uid = uid
    self.pid = pid
    self.program = program
    self.sandbox = sandbox
  }

  /// Identifies a process from `/proc`.
  ///
  /// This fails if the process has exited, if it no longer belongs to `uid`, or if it cannot be
  /// determined whether it runs in a sandbox.
  package init?(uid: UInt32, pid: Int32) {
    do throws(Errno) {
      let process = try ProcessFolder(pid: pid)

      // A connection can outlive its process, and another user's process may then get the same id.
      let status = try process.status()
      guard status.userIDs.contains(uid) else { return nil }

      let sandbox = try FlatpakInfo.appID(of: process)
      let executable = process.executablePath ?? DaemonMessage.unknownProgram.text
      let program = sandbox?.name ?? executable
      self.init(
        uid: uid,
        pid: pid,
        program: program.printable,
        sandbox: sandbox
      )
      // The kernel adds these words once an upgrade has replaced the file.
      if ["fingerkey", "fingerkey (deleted)"].contains(shortName), sandbox == nil, process.executableBelongsToRoot {
        isOwnCommand = true
        startedBy = (try? ProcessFolder(pid: status.parent))?.executablePath?.printable
      }
      // Only root can put a process into a system unit.
      isPasskeyDevice = shortName.hasPrefix(Self.passkeyProgram) && Logind.unit(ofProcess: pid) == PasskeyUnit.name
    } catch {
      return nil
    }
  }

  /// The last component of `program`.
  package var shortName: String {
    Self.shortName(of: program)
  }

  package static func shortName(of program: String) -> String {
    let components = program.split(separator: "/")
    return String(components.last ?? "")
  }
}
