import FingerKeyMessages
import FingerKeySettings

// What follows from a plan, beyond its changed lines.
extension SetupPlan {
  /// What the administrator should know about a setup.
  ///
  /// - Parameter enrolledUsers: The users who have a print in fprintd.
  package func setupNotes(enrolledUsers: [String]) -> [Message] {
    var notes = ownerNotes
    if after.otherFingerprintRules.count < before.otherFingerprintRules.count {
      notes += removalNotes(enrolledUsers: enrolledUsers)
    }
    return notes + remainingProblems
  }

  /// What the administrator should know about an undo.
  package var undoNotes: [Message] {
    var notes: [Message] = []
    if let selection {
      notes.append(SetupMessage.authselectSelects(profile: selection.profile))
    }
    // A rule that setup did not add stays, because deleting a stack's only check would let anyone in.
    notes += after.uses(of: PAMRule.fingerkey).map { rule in
      SetupMessage.foreignRuleStays(module: rule.module, path: rule.path, line: rule.lineNumber)
    }
    if let service = after.serviceWithChangedSignIn(since: before) {
      notes.append(SetupMessage.jumpMayHaveMoved(service: service))
    }
    return notes
  }

  /// The services that accept a finger through another module without the setup, and accept none with it.
  var servicesLosingTheFinger: [String] {
    original.names.filter { service in
      guard original.ownStack(of: service).opensByOtherFingerprint else { return false }
      if after.ownStack(of: service).opensByOtherFingerprint { return false }
      // Its host takes the finger in a second stack.
      if let fingerService = PAMHost.named(service.utf8).fingerService, after.takesFinger(fingerService) {
        return false
      }
      // A link with another name is the service.
      if after.names.contains(where: { after.path(of: $0)?.lastComponent == service && after.takesFinger($0) }) {
        return false
      }
      return !after.takesFinger(service)
    }
  }

  private var ownerNotes: [Message] {
    var notes: [Message] = []
    if let selection {
      notes.append(SetupMessage.authselectSelects(profile: selection.profile))
    }
    if let authselectFeatures, !isEmpty, !authselectFeatures.contains("with-fingerprint") {
      notes.append(SetupMessage.authselectFeatureIsOff)
    }
    for change in changes where change.path.folder == PAMConfiguration.localFolder {
      guard let link = change.before?.link, change.after?.link == nil else { continue }
      notes.append(SetupMessage.linkIsReplaced(path: change.path, destination: link))
    }
    let skippedFiles = isEmpty ? [] : after.filesSkippedByTouch
    notes += skippedFiles.map(SetupMessage.touchSkipsGeneratedFile)
    return notes
  }

  /// Who can no longer use the finger once the other modules are removed.
  private func removalNotes(enrolledUsers: [String]) -> [Message] {
    var notes = [SetupMessage.fprintdIsRemoved]

    let users = enrolledUsers.filter { $0 != "root" }
    if !users.isEmpty {
      notes.append(SetupMessage.usersLoseFinger(users: users.joined(separator: ", ")))
    }
    if enrolledUsers.contains("root") {
      notes.append(SetupMessage.rootLosesFinger)
    }

    let services = servicesLosingTheFinger
    if !services.isEmpty {
      notes.append(SetupMessage.servicesLoseFinger(services: services.joined(separator: ", ")))
      notes.append(SetupMessage.howToOfferFinger)
    }
    return notes
  }

  /// What setup has not been able to put right. The doctor reports the same.
  private var remainingProblems: [Message] {
    var notes = after.unreachablePasswordRules.map(\.unreachableMessage)
    notes += after.passwordRulesAboveFinger.map(\.asksFirstMessage)
    notes += after.otherFingerprintRules.map { rule in
      SetupMessage.fprintdRuleStays(module: rule.module, path: rule.path, line: rule.lineNumber)
    }

    let withoutPlace = after.servicesWithoutOurLine.filter { after.mode(of: $0) != .fingerOnly }
    notes += Self.note(SetupMessage.noSafePlaceIn, about: withoutPlace)
    notes += Self.note(SetupMessage.touchIgnored, about: after.servicesIgnoringATouch)
    notes += Self.note(SetupMessage.touchesReplaceBothFactors, about: after.servicesWhereTouchesReplaceBothFactors)
    notes += Self.note(SetupMessage.passwordKeepsLockOut, about: after.servicesKeepingLockOut)
    notes += Self.note(SetupMessage.fingerFillsFaillock, about: after.servicesFillingFaillock)
    return notes
  }

  private static func note(_ message: (String) -> Message, about services: [String]) -> [Message] {
    if services.isEmpty { return [] }
    return [message(services.joined(separator: ", "))]
  }
}

extension RuleFinding {
  package var unreachableMessage: Message {
    SetupMessage.passwordUnreachable(services: services.joined(separator: ", "), rule: rule.label)
  }

  package var asksFirstMessage: Message {
    SetupMessage.passwordAsksFirst(services: services.joined(separator: ", "), rule: rule.label)
  }
}

extension PAMConfiguration {
  /// The generated files with the password modules, where the finger line stands in the file that includes them.
  fileprivate var filesSkippedByTouch: [String] {
    var paths: Set<String> = []
    for service in installedPasswordServices {
      let rules = stack(of: service).rules
      guard let fingerLine = rules.first(where: \.offersFinger) else { continue }
      guard let passwordRule = rules.first(where: \.checksPassword), passwordRule.path != fingerLine.path else {
        continue
      }
      paths.insert(passwordRule.path)
    }
    return paths.sorted()
  }
}
