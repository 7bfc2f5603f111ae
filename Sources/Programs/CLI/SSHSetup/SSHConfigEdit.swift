import FingerKeyMessages
import FingerKeySystem

/// Where the user's ssh configuration has to include ours. The real ssh is asked, because it alone knows its rules.
@EventLoop
struct SSHConfigEdit {
  /// The agent's setting is in a file of its own, because other programs that read `~/.ssh/config` fail on `Match exec`.
  static let inclusion: Inclusion = inclusion(of: "Include ~/.ssh/fingerkey/config")

  /// Without the socket, as after the package is removed, ssh goes on with the user's usual agent.
  static var ownConfig: [String] {
    let socket = SSHSetupPaths.agentSocket
    return ["Match exec \"test -S \(socket)\"", "\tIdentityAgent \(socket)"]
  }

  /// No configuration has a section for this host, so it gets the settings that apply to all.
  private static let anyHost: String = "fingerkey.invalid"
  private static let probeAgent: String = "/fingerkey-probe"

  /// The user's file, with our lines.
  let content: [UInt8]
  /// The socket of the agent that the configuration has named so far, if any.
  let formerAgent: String?
  /// Whether ours may take the place of an `IdentityAgent` that our agent cannot pass requests on to.
  let mayHideAnAgent: Bool
  /// Whether ssh offers only the keys that the configuration names.
  let needsIdentityFile: Bool

  /// - Parameter original: The user's file without our lines, or nil if there is none.
  init(_ original: [UInt8]?) throws(CommandFailure) {
    let settings = try Self.settings(from: original ?? [])
    let formerSetting = settings["identityagent"]
    formerAgent = formerSetting.flatMap { $0.hasPrefix("/") ? $0 : nil }
    // An included file may give some hosts another agent, and ours then stands above all of that file.
    let hasInclusion = Inclusion.lines(of: original ?? []).contains {
      Self.keyword(of: Inclusion.trimmed($0)) == "include"
    }
    mayHideAnAgent = formerSetting != nil && (formerAgent == nil || hasInclusion)
    needsIdentityFile = settings["identitiesonly"] == "yes"

    // The first value wins. So the last place that works leaves the most hosts with an agent of their own.
    let probe = Self.inclusion(of: "IdentityAgent " + Self.probeAgent)
    for (probeContent, realContent) in zip(
      Self.placements(of: probe, in: original), Self.placements(of: Self.inclusion, in: original))
    {
      guard try Self.settings(from: probeContent)["identityagent"] == Self.probeAgent else { continue }
      content = realContent
      return
    }
    throw CommandFailure(SSHSetupMessage.noPlaceInSSHConfig)
  }

  private static func inclusion(of line: String) -> Inclusion {
    Inclusion(heading: "Host *", line: line) { ["host", "match"].contains(keyword(of: $0)) }
  }

  private nonisolated static func keyword(of line: String) -> String {
    String(line.lowercased().prefix { $0 != " " && $0 != "=" })
  }

  /// The end of the file, and then the place above each line that may name an agent, from the last to the first.
  private static func placements(of inclusion: Inclusion, in original: [UInt8]?) -> [[UInt8]] {
    let content = original ?? []
    let keywords = Inclusion.lines(of: content).map { keyword(of: Inclusion.trimmed($0)) }
    let indices = keywords.indices.filter { ["identityagent", "include"].contains(keywords[$0]) }
    return [inclusion.appended(to: original)] + indices.reversed().map { inclusion.inserted(above: $0, in: content) }
  }

  /// What ssh makes of a user's file, by keywords in lower case.
  private static func settings(from content: [UInt8]) throws(CommandFailure) -> [String: String] {
    // With -F, ssh leaves the system's file out.
    let systemFile = "\nHost *\nInclude /etc/ssh/ssh_config\n"
    let run = try ToolRun("ssh", ["-G", "-T", "-F", "/dev/stdin", anyHost], input: content + systemFile.utf8)
    guard run.hasSucceeded else {
      let firstLine = run.lines.first ?? ""
      let complaint = firstLine.hasPrefix("/dev/stdin") ? firstLine.drop { $0 != " " }.dropFirst() : firstLine[...]
      throw CommandFailure(SSHSetupMessage.sshRefusesConfig(output: String(complaint)))
    }
    var settings: [String: String] = [:]
    for line in run.lines {
      let words = line.split(separator: " ", maxSplits: 1)
      guard words.count == 2 else { continue }
      settings[String(words[0])] = String(words[1])
    }
    return settings
  }
}
