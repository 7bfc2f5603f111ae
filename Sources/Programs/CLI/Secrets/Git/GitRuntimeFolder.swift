import FingerKeySystem
import Glibc

/// The credential helper's files. They are in memory, private to the user, and gone after the last logout.
enum GitRuntimeFolder {
  /// Returns the path of a file in the folder, and creates the folder if it is missing.
  static func path(of file: String) -> String {
    let runtimeFolder = environmentVariable("XDG_RUNTIME_DIR") ?? "/run/user/\(geteuid())"
    let folder = runtimeFolder + "/fingerkey-git"
    mkdir(folder, S_IRWXU)
    return folder + "/" + file
  }
}
