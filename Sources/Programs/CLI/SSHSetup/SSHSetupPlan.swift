import FingerKey
import FingerKeyMessages
import FingerKeyPAMConfiguration
import FingerKeySSH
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
    try removePublicKeys(except: keys)

    let edit = try SSHConfigEdit(try read(paths.sshConfig).flatMap(SSHConfigEdit.inclusion.removed))
    try write([Self.generatedComment] + SSHConfigEdit.ownConfig, to: paths.ownSSHConfig)
    try write(edit.formerAgent.map { [$0] }, to: paths.upstreamAgent)
    try replace(paths.sshConfig, with: edit.content)
    if let agent = edit.formerAgent {
      notes.append(SSHSetupMessage.formerAgentIsKept(socket: agent))
    }
    if edit.mayHideAnAgent {
      notes.append(SSHSetupMessage.mayHideAnAgent)
    }
    if edit.needsIdentityFile {
      notes.append(SSHSetupMessage.needsIdentityFile(path: paths.publicKey(named: keys.first?.name ?? "NAME")))
    }

    guard addsGit || File.exists(at: paths.ownGitConfig) else { return }
    if addsGit || !keys.isEmpty {
      try addGitSigning(with: keys, user: user)
    } else {
      // Without a key, git could not commit.
      try removeGitSigning()
    }
  }

  /// It needs neither the service, nor ssh, nor git.
  init(undoIn paths: SSHSetupPaths) throws(SetupError) {
    self.paths = paths
    try remove(SSHConfigEdit.inclusion, from: paths.sshConfig)
    try removeGitSigning()
    let signers = try lines(of: paths.allowedSigners)
    let othersSigners = signers.filter { !$0.hasSuffix(GitSigningEdit.signerMark) }
    if othersSigners != signers {
      try write(othersSigners.isEmpty ? nil : othersSigners, to: paths.allowedSigners)
    }
    try write(nil, to: paths.ownSSHConfig)
    try write(nil, to: paths.upstreamAgent)
    try removePublicKeys(except: [])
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
    // The line of a deleted key stays, so that its commits can still be verified.
    let signers = try lines(of: paths.allowedSigners)
    let missingSigners = edit.allowedSigners.filter { !signers.contains($0) }
    if !missingSigners.isEmpty {
      try write(signers + missingSigners, to: paths.allowedSigners)
    }
    try write([Self.generatedComment] + edit.ownConfig, to: paths.ownGitConfig)

    let inclusion = GitSigningEdit.inclusion(for: paths)
    let original = try read(paths.gitConfig).flatMap(inclusion.removed)
    try replace(paths.gitConfig, with: GitSigningEdit.including(inclusion, in: original))

    notes.append(SSHSetupMessage.gitSignsWith(key: edit.key.name))
    if edit.replacesSigningKey {
      notes.append(SSHSetupMessage.replacesSigningKey)
    }
    if edit.allowedSigners.isEmpty {
      notes.append(SSHSetupMessage.addToAllowedSigners(key: edit.key.name))
    }
  }

  private mutating func removeGitSigning() throws(SetupError) {
    for path in paths.gitConfigs {
      try remove(GitSigningEdit.inclusion(for: paths), from: path)
    }
    try write(nil, to: paths.ownGitConfig)
  }

  /// Setup's own files are known by their content, which is a P-256 key with the file's name as its comment.
  private mutating func removePublicKeys(except keys: [SSHKey]) throws(SetupError) {
    for fileName in Disk.names(in: paths.ownSSHFolder) where fileName.hasSuffix(".pub") {
      let name = String(fileName.dropLast(".pub".count))
      if keys.contains(where: { $0.name == name }) { continue }
      let path = paths.publicKey(named: name)
      let words = try lines(of: path).flatMap { $0.split(separator: " ") }
      guard words.count == 3, words[0] == SSHPublicKey.type, words[2] == name else { continue }
      try write(nil, to: path)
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

  /// A link stays, as one into a repository of dotfiles must. The file that it leads to is changed, but never deleted.
  private mutating func replace(_ path: String, with content: [UInt8]?) throws(SetupError) {
    let realPath = content == nil ? path : Self.followingLinks(path)
    // One of git's two files may be a link to the other.
    if changes.contains(where: { $0.path == realPath }) { return }
    let old = try Disk.read(realPath, mebibytes: Self.limitInMebibytes)
    if old?.content == content { return }
    if old == nil, File.exists(at: realPath) || File.destination(ofLink: realPath) != nil {
      throw .failed(SSHSetupMessage.notAFile(path: path))
    }
    let new = content.map { old?.with(content: $0) ?? FileImage(content: $0, mode: Self.newFileMode) }
    changes.append(FileChange(path: realPath, before: old, after: new))
  }

  private func lines(of path: String) throws(SetupError) -> [String] {
    let text = String(decoding: try read(path) ?? [], as: UTF8.self)
    return text.split(whereSeparator: \.isNewline).map(String.init)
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
