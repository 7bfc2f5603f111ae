import FingerKeyCore
import FingerKeySettings

/// A machine's PAM configuration, as libpam reads it.
package struct PAMConfiguration: Sendable {
  /// The first folder that has a service's file wins. The later ones are where packages put theirs.
  static let folders: [String] = [localFolder, "/usr/lib/pam.d", "/usr/etc/pam.d"]
  static let localFolder: String = "/etc/pam.d"
  /// libpam's own limit.
  private static let deepestInclusion: Int = 16

  private let files: Files
  private let settings: [SettingsLine]

  package init(files: Files, settings: [SettingsLine]) { (self.files, self.settings) = (files, settings) }

  /// Every name that has a file, less the copies that editors and package tools leave behind.
  var names: [String] {
    let leftovers = ["~", ".pam-old", ".pam-new", ".bak", ".orig", ".rpmsave", ".rpmnew", ".pacsave", ".pacnew"]
    let names = files.keys.filter { Self.folders.contains($0.folder) }.map(\.lastComponent)
    return Set(names).filter { !leftovers.contains(where: $0.hasSuffix) && !$0.containsIgnoringCase(".dpkg-") }.sorted()
  }

  /// The names that stand for a program which signs someone in.
  var signInServices: [String] {
    names.filter { $0 != "other" && !$0.hasPrefix("common-") && !steps(in: $0, type: "auth", within: []).isEmpty }
  }

  /// The services in which the module offers the finger. One with no file runs the stack of `other`.
  var fingerServices: [String] {
    let listed = settings.filter { line in PromptMode.allCases.contains { $0.key.utf8.elementsEqual(line.key) } }
    let all =
      PromptMode.allCases.flatMap(\.defaultServices)
      + listed.flatMap(\.words).map { String(decoding: $0, as: UTF8.self) }
    return Set(all).filter { mode(of: $0) != nil }.sorted()
  }

  /// Whether a service that takes a password has the first line, the second line, and `passwd` has its own.
  package var hasOurLines: Bool {
    let isInAuth = fingerServices.filter { mode(of: $0) != .fingerOnly }.contains { service in
      let ours = stack(of: service).rules.filter { $0.module == PAMRule.fingerkey }
      return ours.contains(where: \.offersFinger) && ours.contains { !$0.offersFinger }
    }
    return isInAuth && stack(of: "passwd", type: "password").rules.contains { $0.module == PAMRule.fingerkey }
  }

  /// Without it, the service's password check would run the stack of `other`, where more than a password can pass.
  package var hasPasswordService: Bool { path(of: "fingerkey") != nil }

  /// The services that have a file of their own and could offer the finger, but do not reach the first line.
  package var servicesWithoutOurLine: [String] {
    fingerServices.filter { path(of: $0) != nil && !stack(of: $0).rules.contains(where: \.offersFinger) }
  }

  /// The `auth` rules in force that name a module, each once.
  package func uses(of module: String) -> [PAMRule] {
    names.flatMap { stack(of: $0).rules }.reduce(into: []) { found, rule in
      if rule.module == module, !found.contains(rule) { found.append(rule) }
    }
  }

  func mode(of service: String) -> PromptMode? { PromptMode.of(service: Array(service.utf8), settings: settings) }

  func path(of name: String) -> String? {
    (name.hasPrefix("/") ? [name] : Self.folders.map { "\($0)/\(name)" }).first { files[$0] != nil }
  }

  func file(of name: String) -> FileImage? { path(of: name).flatMap { files[$0] } }

  func stack(of service: String, type: String = "auth") -> Stack {
    let own = steps(in: service, type: type, within: [])
    return Stack(steps: own.isEmpty ? steps(in: "other", type: type, within: []) : own)
  }

  private func steps(in name: String, type: String, within outer: [String]) -> [Stack.Step] {
    guard let path = path(of: name), let file = files[path] else { return [] }
    return PAMRule.all(in: file.content, path: path).filter { $0.applies(to: type) }.flatMap { rule -> [Stack.Step] in
      // An inclusion that cannot be followed stays as a rule, and fails as it does in libpam.
      guard rule.isInclusion, let included = self.path(of: rule.target), !outer.contains(included),
        outer.count < Self.deepestInclusion
      else { return [.rule(rule)] }
      let inner = steps(in: rule.target, type: type, within: outer + [path])
      return rule.control.text.lowercased() == "substack" ? [.substack(Stack(steps: inner))] : inner
    }
  }
}
