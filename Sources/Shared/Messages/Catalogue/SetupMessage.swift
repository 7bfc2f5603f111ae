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
      setup manual.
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

  package static let howToOfferFinger: Message = Message(
    "setup.how-to-offer-finger",
    "To offer the finger in one of them, list it under `finger-then-password-services`; see fingerkey.conf(5).")

  package static func authselectSelects(profile: String) -> Message {
    Message(
      "setup.authselect-selects",
      "authselect selects the profile {profile}, with the same features.",
      ["profile": profile])
  }

  package static let authselectFeatureIsOff: Message = Message(
    "setup.authselect-feature-is-off",
    """
    For the finger at GNOME's and KDE's lock screens, run `sudo authselect enable-feature with-fingerprint`, and then \
    setup again.
    """)

  package static func linkIsReplaced(path: String, destination: String) -> Message {
    Message(
      "setup.link-is-replaced",
      "{path} is a link to {destination}, and becomes a changed copy of that file.",
      ["path": path, "destination": destination])
  }

  package static func touchSkipsGeneratedFile(path: String) -> Message {
    Message(
      "setup.touch-skips-generated-file",
      "A touch skips {path}. If you add a second factor to it, run setup again.",
      ["path": path])
  }

  // MARK: Problems in a stack

  package static func noSafePlaceIn(services: String) -> Message {
    Message(
      "setup.no-safe-place-in",
      "Setup found no safe place for the finger in {services}, so only the password works there.",
      ["services": services])
  }

  package static func passwordUnreachable(services: String, rule: String) -> Message {
    Message(
      "setup.password-unreachable",
      "In {services}, no password reaches {rule} any more. Add one to each jump that passes over a line of fingerkey.",
      ["services": services, "rule": rule])
  }

  package static func passwordAsksFirst(services: String, rule: String) -> Message {
    Message(
      "setup.password-asks-first",
      "In {services}, {rule} asks for the password above fingerkey's line, so no finger is offered.",
      ["services": services, "rule": rule])
  }

  package static func touchesReplaceBothFactors(services: String) -> Message {
    Message(
      "setup.touches-replace-both-factors",
      """
      {services} asked for a finger and the password; now two touches would do. To prevent that, take it off its list \
      in /etc/fingerkey.conf.
      """,
      ["services": services])
  }

  package static func passwordKeepsLockOut(services: String) -> Message {
    Message(
      "setup.password-keeps-lock-out",
      "In {services}, a correct password does not end a lock-out of the finger; `fingerkey unlock` does.",
      ["services": services])
  }

  package static func fingerFillsFaillock(services: String) -> Message {
    Message(
      "setup.finger-fills-faillock",
      "In {services}, using the finger adds to pam_faillock's count of wrong passwords.",
      ["services": services])
  }

  // MARK: Files that libpam cannot read

  package static func fileIsNotUTF8(path: String) -> Message {
    Message(
      "setup.file-is-not-utf8",
      "libpam cannot read {path}, which is not plain text. It may be UTF-16; save it as UTF-8.",
      ["path": path])
  }

  package static func fileHasByteOrderMark(path: String) -> Message {
    Message(
      "setup.file-has-byte-order-mark",
      "libpam cannot read {path}, which begins with a byte order mark. Save it without one.",
      ["path": path])
  }

  package static func fileHasCarriageReturns(path: String) -> Message {
    Message(
      "setup.file-has-carriage-returns",
      "libpam cannot read {path}, whose lines end in carriage returns. Save it with Unix line ends.",
      ["path": path])
  }

  package static func fileHasSpecialSpace(path: String, line: Int) -> Message {
    Message(
      "setup.file-has-special-space",
      "libpam cannot read line {line} of {path}, which has a no-break space or the like. Type a plain space there.",
      ["line": line, "path": path])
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

  package static func pamConfigHasFprintd(path: String) -> Message {
    Message(
      "setup.pam-config-has-fprintd",
      """
      pam-config writes pam_fprintd into {path}, so nothing was changed. Run `sudo pam-config --delete --fprintd`, and \
      then setup again.
      """,
      ["path": path])
  }

  package static let filesAreGenerated: Message = Message(
    "setup.files-are-generated",
    "Another program generates the PAM files that would have to change, so nothing was changed.")

  package static let changeTheGenerator: Message = Message(
    "setup.change-the-generator",
    "Make it add the lines marked `+`, and leave out those marked `-`. It may have a fingerprint feature to turn off.")

  package static let generateAndRunAgain: Message = Message(
    "setup.generate-and-run-again",
    "Keep a root shell open, generate the files, and run `sudo fingerkey setup` again, which checks them.")

  package static let noPlaceForLines: Message = Message(
    "setup.no-place-for-lines",
    "Setup found no place for the finger that is safe in these PAM stacks, so nothing was changed.")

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
    "To add the lines yourself, see \"By hand\" in fingerkey's setup manual.")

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

  package static func toolFailed(tool: String, output: String) -> Message {
    Message(
      "setup.tool-failed",
      "{tool} failed: {output}.",
      ["tool": tool, "output": output])
  }

  package static func authselectDiffers(name: String) -> Message {
    Message(
      "setup.authselect-differs",
      """
      authselect would write another {name} than setup has checked. If `authselect apply-changes` has something to do, \
      run it.
      """,
      ["name": name])
  }

  package static func profileStaysSelected(command: String) -> Message {
    Message(
      "setup.profile-stays-selected",
      "The rest is undone, but fingerkey's profile is still selected. Fix that, then run `{command}`.",
      ["command": command])
  }
}
