internal import CFingerKeySystemd
import FingerKeyMessages
import Glibc

/// Sets up a system service's own process, and reports its state to systemd.
package enum Supervisor {
  /// Protects the process. Call this before it reads any secret.
  package static func harden() {
    // A core dump would contain the keys.
    forbidCoreDumps()
    // Nobody else may read the files that the service creates.
    umask(S_IRWXG | S_IRWXO)
    // Writing to a closed socket must not end the service.
    signal(SIGPIPE, SIG_IGN)
  }

  package static func notifyReady() {
    sd_notify(0, "READY=1")
  }

  package static func notifyStopping() {
    sd_notify(0, "STOPPING=1")
  }

  /// Writes one line to standard error.
  package static func logError(_ message: Message) {
    let line = message.text + "\n"
    write(STDERR_FILENO, line, line.utf8.count)
  }
}
