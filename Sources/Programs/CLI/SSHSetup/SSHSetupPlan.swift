import FingerKey
import FingerKeyMessages
import FingerKeyPAMConfiguration
import FingerKeySystem
import Glibc

/// The changes to the user's files that set ssh and git up, or undo that. Making a plan writes nothing.
@EventLoop
struct SSHSetupPlan {
  private static let generatedComment: String = "# `fingerkey ssh setup` writes this file, and its undo deletes it."
  /// ssh refuses a configuration that others can write.
  private static let newFileMode: UInt32 = 0o600
  private static let limitInMebibytes: Int = 1

  /// In the order in which to make them. A file of ours is there before it is included.
  private(set) var changes: [FileChange] = []
  /// What the user should know, beyond the changed lines.
  private(set) var notes: [Message] = []
  private let paths: SSHSetupPaths

  /// - Parameter addsGit: Whether to set git up. If an earlier setup has done so, that is kept in any case.
  init(setUpIn paths: SSHSetupPaths, keys: [SSHKey], addsGit: Bool, user: String) throws {
    self.paths = paths
    for key in keys {
      try write([key.authorizedKey], to: paths.publicKey(named: key.name))
    }

    let edit = try SSHConfigEdit(try read(paths.sshConfig).flatMap(SSHConfigEdit.inclusion.removed))
    try write([Self.generatedComment] + SSHConfigEdit.ownConfig, to: paths.ownSSHConfig)
    try write(edit.formerAgent.map { [$0] }, to: paths.upstreamAgent)
    try replace(paths.sshConfig, with: edit.content)
    if let agent = edit.formerAgent {
      notes.append(SSHSetupMessage.formerAgentIsKept(socket: agent))
    }
    if edit.needsIdentityFile {
      notes.append(SSHSetupMessage.needsIdentityFile(path: paths.publicKey(named: keys.first?.name ?? "NAME")))
    }

    if addsGit || File.exists(at: paths.ownGitConfig) && !keys.isEmpty {
      try addGitSigning(with: keys, user: user)
    }
  }

  /// It needs neither the service, nor ssh, nor git.
  init(undoIn paths: SSHSetupPaths) throws(SetupError) {
    self.paths = paths
    try remove(SSHConfigEdit.inclusion, from: paths.sshConfig)
    for path in paths.gitConfigs {
      try remove(GitSigningEdit.inclusion(for: paths), from: path)
    }
    // A certificate in that folder is the user's own.
    let publicKeys = Disk.names(in: paths.ownSSHFolder).filter { $0.hasSuffix(".pub") && !$0.hasSuffix("-cert.pub") }
    let ownFiles = [paths.ownSSHConfig, paths.upstreamAgent, paths.ownGitConfig, paths.allowedSigners]
    for path in ownFiles + publicKeys.map({ "\(paths.ownSSHFolder)/\($0)" }) {
      try replace(path, with: nil)
    }
  }

  /// Makes all of the changes, or none.
  func apply() throws(SetupError) {
    for change in changes where change.after != nil {
      // The transaction makes the folder of a file, but not the one above it.
      let parent = change.path.split(separator: "/", omittingEmptySubsequences: false).dropLast(2)
      mkdir(parent.joined(separator: "/"), S_IRWXU)
    }
    try FileTransaction.apply(changes)
  }

  /// Removes the folders that setup or systemctl may have made, if they are empty.
  func removeEmptyFolders() {
    let unitFolders = ["/systemd/user/sockets.target.wants", "/systemd/user", "/systemd", ""]
    let ownFolders = [paths.ownSSHFolder, paths.accountHome + "/.ssh", paths.ownConfigFolder]
    for folder in ownFolders + unitFolders.map({ paths.configHome + $0 }) {
      rmdir(folder)
    }
  }

  private mutating func addGitSigning(with keys: [SSHKey], user: String) throws {
    let edit = try GitSigningEdit(keys: keys, currentConfig: read(paths.ownGitConfig), paths: paths, user: user)
    try write(edit.allowedSigners, to: paths.allowedSigners)
    try write([Self.generatedComment] + edit.ownConfig, to: paths.ownGitConfig)

    // The last value wins, so the inclusion goes to the end.
    let inclusion = GitSigningEdit.inclusion(for: paths)
    let original = try read(paths.gitConfig).flatMap(inclusion.removed)
    try replace(paths.gitConfig, with: inclusion.appended(to: original))
    notes.append(SSHSetupMessage.gitSignsWith(key: edit.key.name))
    if edit.allowedSigners == nil {
      notes.append(SSHSetupMessage.addToAllowedSigners(key: edit.key.name))
    }
  }

  private mutating func remove(_ inclusion: Inclusion, from path: String) throws(SetupError) {
    guard let content = try read(path) else { return }
    try replace(path, with: inclusion.removed(from: content))
  }

  /// With no lines, the file is deleted.
  private mutating func write(_ lines: [String]?, to path: String) throws(SetupError) {
    let text = lines?.map { $0 + "\n" }.joined()
    try replace(path, with: text.map { Array($0.utf8) })
  }

  /// A link stays, as one into a repository of dotfiles must. The file that it leads to is changed.
  private mutating func replace(_ path: String, with content: [UInt8]?) throws(SetupError) {
    let realPath = Self.followingLinks(path)
    let old = try Disk.read(realPath, mebibytes: Self.limitInMebibytes)
    if old?.content == content { return }
    let new = content.map { old?.with(content: $0) ?? FileImage(content: $0, mode: Self.newFileMode) }
    changes.append(FileChange(path: realPath, before: old, after: new))
  }

  private func read(_ path: String) throws(SetupError) -> [UInt8]? {
    try Disk.read(path, mebibytes: Self.limitInMebibytes)?.content
  }

  private static func followingLinks(_ path: String) -> String {
    guard File.destination(ofLink: path) != nil, let resolved = realpath(path, nil) else { return path }
    defer { free(resolved) }
    return String(cString: resolved)
  }
}
