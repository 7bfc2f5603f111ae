import FingerKeySettings

/// The services that fingerkey does not know, but that took a finger through another module. Setup lists them in the
/// settings, so that they keep it.
struct AdoptedServices: Equatable {
  /// Nobody sits at the reader when these ask for a password.
  private static let unattended: Set<String> = [
    "atd", "cockpit", "cron", "crond", "cups", "dovecot", "other", "ppp", "samba", "systemd-user",
  ]
  /// A service with one of these in its name serves people on other machines.
  private static let remoteMarks: [String] = [
    "ftp", "http", "imap", "rdp", "remote", "smtp", "sql", "ssh", "vnc", "vpn",
  ]
  private static let comment: String = "# `fingerkey setup` writes the adopted-* lines, and its undo removes them."

  var modes: [String: PromptMode] = [:]

  /// - Parameters:
  ///   - configuration: The machine as it would be without any setup.
  ///   - current: The machine as it is. After an earlier setup, a service that has no finger there does not get one.
  init(in configuration: PAMConfiguration, current: PAMConfiguration) {
    for name in configuration.names where Self.mayAdopt(name, in: configuration) {
      guard current.mode(of: name) != nil || current.ownStack(of: name).opensByOtherFingerprint else { continue }
      modes[name] = Self.mode(keepingBehaviorOf: name, in: configuration)
    }
  }

  /// Returns the settings file with the lines for these services.
  func added(to file: FileImage?) -> FileImage? {
    let lines = PromptMode.allCases.compactMap { mode -> String? in
      let services = modes.filter { $0.value == mode }.keys.sorted()
      guard let key = mode.adoptedKey, !services.isEmpty else { return nil }
      return "\(key) = \(services.joined(separator: " "))"
    }
    if lines.isEmpty { return file }

    var content = file?.content ?? []
    if let last = content.last, last != lineFeed {
      content.append(lineFeed)
    }
    for line in [Self.comment] + lines {
      content += line.utf8 + [lineFeed]
    }
    return file?.with(content: content) ?? FileImage(content: content)
  }

  /// Returns the settings file without setup's lines, or nil if nothing else is in it.
  static func removed(from file: FileImage) -> FileImage? {
    let keys = PromptMode.allCases.compactMap(\.adoptedKey)
    let lines = file.content.lines.filter { line in
      if line.starts(with: comment.utf8) { return false }
      guard let setting = SettingsLine.all(in: Array(line)).first else { return true }
      return !keys.contains(String(lossy: setting.key))
    }
    let remaining = file.with(lines: lines)
    if remaining == file { return file }
    return remaining.content.isEmpty ? nil : remaining
  }

  private static func mayAdopt(_ name: String, in configuration: PAMConfiguration) -> Bool {
    if unattended.contains(name) { return false }
    if remoteMarks.contains(where: name.containsIgnoringCase) { return false }
    // libpam looks a service up in lower case, and the settings allow only these characters.
    guard name.allSatisfy("abcdefghijklmnopqrstuvwxyz0123456789-_.@+".contains) else { return false }
    if configuration.mode(of: name) != nil { return false }

    let host = PAMHost.named(name.utf8)
    // The administrator has taken this service off its list.
    if host.defaultMode != nil { return false }
    if let fingerService = host.fingerService, configuration.hasFile(fingerService) { return false }
    // The file of a generator is no service, although a link with another name may make it one.
    if configuration.isDestinationOfGeneratedLink(name) { return false }
    return configuration.ownStack(of: name).opensByOtherFingerprint
  }

  private static func mode(keepingBehaviorOf name: String, in configuration: PAMConfiguration) -> PromptMode? {
    let rules = configuration.ownStack(of: name).rules
    guard let passwordIndex = rules.firstIndex(where: \.checksPassword) else {
      // A file that only lends its rule to stacks with a password needs no finger of its own.
      return configuration.isIncludedOnlyBesidePasswords(name) ? nil : .fingerOnly
    }
    let fingerComesFirst = rules[..<passwordIndex].contains(where: \.isOtherFingerprint)
    return fingerComesFirst ? .fingerThenPassword : .emptyPassword
  }
}

extension PAMConfiguration {
  fileprivate func isDestinationOfGeneratedLink(_ name: String) -> Bool {
    guard let path = path(of: name), path.lastComponent == name, let file = files[path] else { return false }
    guard FileOwner(of: file, at: path, hasAuthselect: false) == .generator else { return false }
    return names.contains { $0 != name && self.path(of: $0) == path }
  }

  fileprivate func isIncludedOnlyBesidePasswords(_ name: String) -> Bool {
    let path = path(of: name)
    let includers = names.filter { $0 != name }.map { ownStack(of: $0) }.filter { stack in
      stack.rules.contains { $0.path == path }
    }
    if includers.isEmpty { return false }
    return includers.allSatisfy { !$0.passwordModules.isEmpty }
  }
}
