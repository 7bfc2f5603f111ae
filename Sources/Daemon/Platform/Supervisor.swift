internal import CFingerKeySystemd
import FingerKeyCore
import FingerKeySystem
import Glibc

/// This process's dealings with the kernel and systemd.
package enum Supervisor {
  /// No core dump of the keys, no files that others can read, and no death by a closed socket.
  package static func harden() {
    forbidCoreDumps()
    umask(0o077)
    signal(SIGPIPE, SIG_IGN)
  }

  package static func notify(_ state: String) { sd_notify(0, state) }

  package static func logError(_ sentence: String) {
    let line = sentence + "\n"
    write(STDERR_FILENO, line, line.utf8.count)
  }
}
