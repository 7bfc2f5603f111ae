import FingerKeyMessages
import Glibc

/// A temporary folder for the output of a tool. For pam-auth-update it has the layout of `/`, with copies of its files.
struct ScratchRoot {
  /// `/run` is in memory, so this works on a full disk.
  private static let parentFolder: String = "/run"
  private static let intermediateFolders: [String] = [
    "/etc", "/usr", "/usr/share", "/var", "/var/lib",
  ]

  let path: String

  /// Makes an empty folder. The caller must call `remove`.
  init() throws(SetupError) {
    var template = Array("\(Self.parentFolder)/fingerkey-setup.XXXXXX".utf8CString)
    let result = mkdtemp(&template) == nil ? -1 : 0
    try Disk.check(result, path: Self.parentFolder, failure: SetupMessage.cannotMakeFolderIn)

    let bytes = template.dropLast().map(UInt8.init(bitPattern:))
    path = String(lossy: bytes)
  }

  /// Makes the folders that pam-auth-update needs.
  func makeFolders() throws(SetupError) {
    for folder in folders {
      let result = mkdir(folder, 0o700)
      try Disk.check(result, path: folder, failure: SetupMessage.cannotMakeFolder)
    }
  }

  /// Makes a plain file. `name` is the absolute path that the file would have outside this root.
  func write(_ content: [UInt8], to name: String) throws(SetupError) {
    try Disk.create(FileImage(content: content), at: path + name)
  }

  func read(_ name: String) throws(SetupError) -> [UInt8]? {
    try Disk.read(path + name)?.content
  }

  /// Deletes the root, the folders that `makeFolders` made, and the files in them.
  func remove() {
    let allFolders = [path] + folders
    for folder in allFolders.reversed() {
      for file in Disk.paths(in: folder) {
        unlink(file)
      }
      rmdir(folder)
    }
  }

  /// The folders below the root. Each comes after its parent.
  private var folders: [String] {
    let names = Self.intermediateFolders + PamAuthUpdateFiles.folders
    return names.map { path + $0 }
  }
}
