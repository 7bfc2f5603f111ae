import FingerKey
import FingerKeyMessages
import FingerKeySystem

/// What makes git sign with one of the user's SSH keys, and verify those signatures.
@EventLoop
struct GitSigningEdit {
  /// It ends each line that setup writes in the list of signers, to which the user may add others.
  static let signerMark: String = "(fingerkey)"

  let key: SSHKey
  let ownConfig: [String]
  /// The lines that our list of signers needs. There are none if the user has a list of their own.
  let allowedSigners: [String]
  /// Whether the user has signed with some other key so far.
  let replacesSigningKey: Bool

  /// The settings are in a file of their own, because `git config` would add the user's later ones between them.
  static func inclusion(for paths: SSHSetupPaths) -> Inclusion {
    Inclusion(heading: "[include]", line: "path = " + quoted(paths.ownGitConfig)) { $0.hasPrefix("[") }
  }

  /// - Parameter currentConfig: Our file, as an earlier setup has left it. Its key stays, and otherwise the newest is used.
  init(keys: [SSHKey], currentConfig: [UInt8]?, paths: SSHSetupPaths, user: String) throws {
    let currentLines = Inclusion.lines(of: currentConfig ?? []).map(Inclusion.trimmed)
    let currentKey = keys.first { currentLines.contains(Self.signingKeyLine(for: $0)) }
    guard let key = currentKey ?? keys.max(by: { $0.created < $1.created }) else {
      throw Refusal(.notEnabled, SSHSetupMessage.gitNeedsKey)
    }
    self.key = key

    let hasOwnList = try Self.values(of: "gpg.ssh.allowedSignersFile").contains { $0 != paths.allowedSigners }
    let signer = try Self.values(of: "user.email").last(where: Self.isPrincipal) ?? user
    allowedSigners =
      hasOwnList ? [] : keys.map { "\(signer) namespaces=\"git\" \($0.authorizedKey) \(Self.signerMark)" }
    let signingKeys = try Self.values(of: "user.signingKey")
    replacesSigningKey = currentConfig == nil && !signingKeys.isEmpty

    let program = try Self.wrapperPath()
    var lines = ["[gpg]", "\tformat = ssh", "[gpg \"ssh\"]", "\tprogram = " + Self.quoted(program)]
    if !hasOwnList {
      lines.append("\tallowedSignersFile = " + Self.quoted(paths.allowedSigners))
    }
    lines += ["[user]", "\t" + Self.signingKeyLine(for: key)]
    lines += ["[commit]", "\tgpgSign = true", "[tag]", "\tgpgSign = true"]
    ownConfig = lines
  }

  /// The last value wins. So the inclusion goes to the end, or above the sections for the user's other identities.
  static func including(_ inclusion: Inclusion, in original: [UInt8]?) -> [UInt8] {
    let lines = Inclusion.lines(of: original ?? []).map { Inclusion.trimmed($0).lowercased() }
    guard let original, let index = lines.firstIndex(where: { $0.hasPrefix("[includeif") }) else {
      return inclusion.appended(to: original)
    }
    return inclusion.insertedAsSection(above: index, in: original)
  }

  private static func signingKeyLine(for key: SSHKey) -> String {
    "signingKey = key::" + key.authorizedKey
  }

  /// The values of a setting outside any repository.
  private static func values(of setting: String) throws(CommandFailure) -> [String] {
    let run = try ToolRun("git", ["-C", "/", "config", "--get-all", setting])
    if run.hasSucceeded || run.lines.isEmpty { return run.lines }
    throw CommandFailure(SSHSetupMessage.gitRefusesConfig(output: run.lines.last ?? ""))
  }

  /// Any other character has a meaning in a list of signers.
  private nonisolated static func isPrincipal(_ address: String) -> Bool {
    address.allSatisfy { $0.isLetter || $0.isNumber || "@.+-_".contains($0) }
  }

  /// The wrapper is installed beside this command.
  private static func wrapperPath() throws(CommandFailure) -> String {
    let path = File.pathBesideOwnProgram(HelperProgram.sshKeygen.rawValue)
    guard File.exists(at: path) else { throw CommandFailure(SetupMessage.fileMissing(file: path)) }
    return path
  }

  /// A value as git's configuration reads it.
  private nonisolated static func quoted(_ text: String) -> String {
    var escaped = ""
    for scalar in text.unicodeScalars {
      switch scalar {
      case "\\", "\"": escaped += "\\\(scalar)"
      case "\n": escaped += "\\n"
      default: escaped.unicodeScalars.append(scalar)
      }
    }
    return "\"\(escaped)\""
  }
}
