/// What `fingerkey setup` says, and what is wrong with a PAM configuration.
package enum SetupMessage {
  // MARK: The command

  package static func needsRoot(command: String) -> Message {
    Message(
      "setup.needs-root",
      "Only root can change how people sign in; run `{command}`.",
      ["command": command])
  }

  package static let confirmChanges: Message = Message(
    "setup.confirm-changes",
    "Make these changes?")

  package static let nothingToUndo: Message = Message(
    "setup.nothing-to-undo",
    "There is nothing to undo.")

  package static let alreadySetUp: Message = Message(
    "setup.already-set-up",
    "PAM is already set up.")

  package static let dryRun: Message = Message(
    "setup.dry-run",
    "This was a dry run: nothing has changed.")

  package static let undone: Message = Message(
    "setup.undone",
    "The setup is undone.")

  package static let done: Message = Message(
    "setup.done",
    "PAM is set up, and passwords work as before. `sudo fingerkey setup --undo` reverses it.")

  package static let nextStep: Message = Message(
    "setup.next-step",
    "Next, each user who wants the finger runs `fingerkey enroll` and `fingerkey enable`, if they have not yet.")

  // MARK: What follows from the changes

  package static func foreignRuleStays(module: String, path: String, line: Int) -> Message {
    Message(
      "setup.foreign-rule-stays",
      """
      Setup did not add {module} ({path}, line {line}), so it stays. Before you delete it, see "By hand" in the \
      troubleshooting manual.
      """,
      ["module": module, "path": path, "line": line])
  }

  package static func jumpMayHaveMoved(service: String) -> Message {
    Message(
      "setup.jump-may-have-moved",
      "A jump in {service} may now land elsewhere. Keep this shell open, and try it first.",
      ["service": service])
  }

  package static func touchIgnored(services: String) -> Message {
    Message(
      "setup.touch-ignored",
      "A touch will not open {services}; check where `success=` on fingerkey's line leads.",
      ["services": services])
  }

  package static func fprintdRuleStays(module: String, path: String, line: Int) -> Message {
    Message(
      "setup.fprintd-rule-stays",
      """
      {module} ({path}, line {line}) stays, because the stack relies on it. fingerkey's rules do not apply to that \
      line.
      """,
      ["module": module, "path": path, "line": line])
  }

  package static let fprintdIsRemoved: Message = Message(
    "setup.fprintd-is-removed",
    "pam_fprintd goes, because it would let a finger past every rule of fingerkey.")

  package static func usersLoseFinger(users: String) -> Message {
    Message(
      "setup.users-lose-finger",
      "These users lose the finger until they have run `fingerkey enable`: {users}.",
      ["users": users])
  }

  package static let rootLosesFinger: Message = Message(
    "setup.root-loses-finger",
    "root loses the finger for good.")

  package static func servicesLoseFinger(services: String) -> Message {
    Message(
      "setup.services-lose-finger",
      "These services will take only the password: {services}.",
      ["services": services])
  }

  // MARK: Checks that a touch would skip

  package static func ruleLabel(module: String, path: String, line: Int) -> Message {
    Message(
      "setup.rule-label",
      "{module} ({path}, line {line})",
      ["module": module, "path": path, "line": line])
  }

  package static func twoNames(first: String, second: String) -> Message {
    Message(
      "setup.two-names",
      "{first} and {second}",
      ["first": first, "second": second])
  }

  package static func tooManyModules(services: String) -> Message {
    Message(
      "setup.too-many-modules",
      "The PAM stack of {services} has too many modules to tell what a touch would skip.",
      ["services": services])
  }

  package static func skipsLockout(services: String, module: String, path: String, line: Int) -> Message {
    Message(
      "setup.skips-lockout",
      "In {services}, a touch would let a locked account in past {module} ({path}, line {line}).",
      ["services": services, "module": module, "path": path, "line": line])
  }

  package static func skipsCheck(services: String, module: String, path: String, line: Int) -> Message {
    Message(
      "setup.skips-check",
      "In {services}, a touch would skip the check by {module} ({path}, line {line}).",
      ["services": services, "module": module, "path": path, "line": line])
  }

  package static let shortenStack: Message = Message(
    "setup.shorten-stack",
    "Shorten that stack, or take the service off its list in /etc/fingerkey.conf.")

  package static func addCheck(services: String) -> Message {
    Message(
      "setup.add-check",
      "Add that check to the auth lines of {services} too.",
      ["services": services])
  }

  package static let moveCheck: Message = Message(
    "setup.move-check",
    "Make that check run before the finger (a profile priority over 270), or after it (the Additional block).")

  // MARK: Why setup stopped

  package static func fileMissing(file: String) -> Message {
    Message(
      "setup.file-missing",
      "{file} is missing, so nothing was changed. Install fingerkey again.",
      ["file": file])
  }

  package static let noPamAuthUpdate: Message = Message(
    "setup.no-pam-auth-update",
    "This system has no pam-auth-update that setup can use, so nothing was changed.")

  package static let locallyEdited: Message = Message(
    "setup.locally-edited",
    "pam-auth-update declines to touch /etc/pam.d/common-*, which were edited by hand, so nothing was changed.")

  package static let forceOrKeepEdits: Message = Message(
    "setup.force-or-keep-edits",
    "`pam-auth-update --force` discards those edits; then run setup again. To keep them instead:")

  package static let nothingChanged: Message = Message(
    "setup.nothing-changed",
    "Nothing was changed.")

  package static func changesPasswordSignIn(service: String) -> Message {
    Message(
      "setup.changes-password-sign-in",
      "The new files could change who gets into {service} without a touch, so nothing was changed.",
      ["service": service])
  }

  package static let lookForJump: Message = Message(
    "setup.look-for-jump",
    "Look there for a jump into an included file, or run `pam-auth-update` to apply its pending changes first.")

  package static let addLinesByHand: Message = Message(
    "setup.add-lines-by-hand",
    "If pam_unix is not the first password module, add the lines by hand; see fingerkey's troubleshooting manual.")

  package static func changedMeanwhile(path: String) -> Message {
    Message(
      "setup.changed-meanwhile",
      "{path} changed meanwhile, so nothing was changed. Run this again.",
      ["path": path])
  }

  package static let fixAndRunAgain: Message = Message(
    "setup.fix-and-run-again",
    "Nothing was changed; fix that, then run this again.")

  package static func notRolledBack(paths: String) -> Message {
    Message(
      "setup.not-rolled-back",
      "These files are whole, but could not be put back: {paths}.",
      ["paths": paths])
  }

  package static let fixAndUndo: Message = Message(
    "setup.fix-and-undo",
    "Fix that, then run `fingerkey setup --undo`.")

  // MARK: What could not be done

  package static func cannotRead(path: String, error: String) -> Message {
    Message(
      "setup.cannot-read",
      "Cannot read {path}: {error}.",
      ["path": path, "error": error])
  }

  package static func fileTooLarge(path: String, mebibytes: Int) -> Message {
    Message(
      "setup.file-too-large",
      "Cannot read {path}: it is over {mebibytes} MiB.",
      ["path": path, "mebibytes": mebibytes])
  }

  package static func cannotWrite(path: String, error: String) -> Message {
    Message(
      "setup.cannot-write",
      "Cannot write {path}: {error}.",
      ["path": path, "error": error])
  }

  package static func cannotReplace(path: String, error: String) -> Message {
    Message(
      "setup.cannot-replace",
      "Cannot replace {path}: {error}.",
      ["path": path, "error": error])
  }

  package static func cannotKeepCopy(path: String, error: String) -> Message {
    Message(
      "setup.cannot-keep-copy",
      "Cannot keep a copy of {path}: {error}.",
      ["path": path, "error": error])
  }

  package static func cannotMakeFolder(path: String, error: String) -> Message {
    Message(
      "setup.cannot-make-folder",
      "Cannot make {path}: {error}.",
      ["path": path, "error": error])
  }

  package static func cannotMakeFolderIn(path: String, error: String) -> Message {
    Message(
      "setup.cannot-make-folder-in",
      "Cannot make a folder in {path}: {error}.",
      ["path": path, "error": error])
  }

  package static func cannotRun(path: String, error: String) -> Message {
    Message(
      "setup.cannot-run",
      "Cannot run {path}: {error}.",
      ["path": path, "error": error])
  }

  package static func readsBackDifferently(path: String) -> Message {
    Message(
      "setup.reads-back-differently",
      "{path} does not read back as written.",
      ["path": path])
  }

  package static func pamAuthUpdateFailed(output: String) -> Message {
    Message(
      "setup.pam-auth-update-failed",
      "pam-auth-update failed: {output}.",
      ["output": output])
  }

  // MARK: Adding the lines by hand

  package static let byHandIntroduction: Message = Message(
    "setup.by-hand-introduction",
    """
    Keep a root shell open, and add these lines to the shared stack (system-auth, or common-auth and \
    common-password).
    """)

  package static let byHandFirstLine: Message = Message(
    "setup.by-hand-first-line",
    "Directly above the first password module; N is that module's jump plus 1, or `done` if it is `sufficient`:")

  package static let byHandSecondLine: Message = Message(
    "setup.by-hand-second-line",
    "Below the password modules, where a right password arrives:")

  package static let byHandPasswordLine: Message = Message(
    "setup.by-hand-password-line",
    "Below the modules that change the password:")

  package static let byHandLastStep: Message = Message(
    "setup.by-hand-last-step",
    "Then run `fingerkey setup` again: it checks the lines, and takes pam_fprintd out.")
}
