/// Carries the changes to one generated stack over to its template.
///
/// A template is a PAM file whose lines may end in a condition, such as `{include if "with-faillock"}`.
struct AuthselectTemplateEdit {
  private static let conditionStarts: [String] = ["{include ", "{exclude "]

  let name: String
  let original: PAMConfiguration
  let wanted: PAMConfiguration

  /// Returns the new content of the template, or nil if the changes cannot be carried over safely.
  func applied(to originalTemplate: FileImage) -> [UInt8]? {
    // The rules that no feature includes at present must go too, or enabling one would bring pam_fprintd back.
    let template = withoutOtherFingerprintModules(originalTemplate, like: originalTemplate)
    guard let originalFile = original.file(of: name), let wantedFile = wanted.file(of: name) else {
      return template.content
    }
    let generated = withoutOtherFingerprintModules(originalFile, like: originalTemplate)

    var lines = template.content.lines
    let hasConditions = lines.contains { Self.condition(of: $0) != nil }
    let templateIndices = Self.templateIndices(of: generated, in: template)
    let wantedLines = wantedFile.content.lines

    for hunk in LineHunk.all(from: generated.content.lines, to: wantedLines).reversed() {
      var added = Array(wantedLines[hunk.added])
      // A feature may add or remove a line within a jump.
      if hasConditions, added.contains(where: Self.isFingerkeyJump) { return nil }
      guard let position = templateIndices[hunk.removed.lowerBound] else { return nil }

      if !hunk.removed.isEmpty, let condition = Self.condition(of: lines[position]) {
        added = added.map { $0 + " ".utf8 + condition }
      }
      for index in hunk.removed.reversed() {
        guard let templateIndex = templateIndices[index] else { return nil }
        lines.remove(at: templateIndex)
      }
      lines.insert(contentsOf: added, at: position)
    }
    return template.with(lines: lines).content
  }

  /// Puts fingerkey in the place of these modules in a finger-only stack, and removes them from any other.
  private func withoutOtherFingerprintModules(_ file: FileImage, like template: FileImage) -> FileImage {
    let path = PAMConfiguration.localPath(of: name)
    var configuration = PAMConfiguration(
      files: [path: file],
      settings: [],
      fingerprintModules: original.fingerprintModules)

    let takesPassword = PAMRule.all(in: template.content, path: path).contains {
      $0.checksPassword && $0.type == "auth"
    }
    if takesPassword {
      configuration.removeRules(at: path, where: \.isOtherFingerprint)
      return configuration.files[path] ?? file
    }
    return file.naming(PAMRule.fingerkey, in: configuration.rules(at: path).filter(\.isOtherFingerprint))
  }

  /// Maps the line of each generated rule to the line of the template that it comes from.
  private static func templateIndices(of generated: FileImage, in template: FileImage) -> [Int: Int] {
    var templateRules = PAMRule.all(in: template.content, path: "")[...]
    var indices: [Int: Int] = [:]
    for rule in PAMRule.all(in: generated.content, path: "") {
      let position = templateRules.firstIndex { candidate in
        candidate.typeWord == rule.typeWord && candidate.control == rule.control && candidate.target == rule.target
      }
      guard let position else { continue }
      indices[rule.lines.lowerBound] = templateRules[position].lines.lowerBound
      templateRules = templateRules[(position + 1)...]
    }
    return indices
  }

  private static func condition(of line: FileLine) -> FileLine? {
    guard let start = conditionStarts.compactMap(line.firstIndex(ofText:)).min() else { return nil }
    return line[start...]
  }

  private static func isFingerkeyJump(_ line: FileLine) -> Bool {
    PAMRule.all(in: Array(line), path: "").contains { $0.isFingerkey && !$0.control.jumps.isEmpty }
  }
}
