/// What `fingerkey ssh setup` says.
package enum SSHSetupMessage {
  package static let summary: Message = Message(
    "ssh-setup.summary",
    "Point ssh, and git's signing, at the agent")

  package static let details: Message = Message(
    "ssh-setup.details",
    "It shows the changes to your own files and asks first. They apply at once, and your other keys keep working.")

  package static let gitOption: Message = Message(
    "ssh-setup.git-option",
    "Also sign git's commits and tags")

  // MARK: The preview

  package static let agentStarts: Message = Message(
    "ssh-setup.agent-starts",
    "fingerkey's SSH agent starts now and at each login. It passes other keys on to your usual agent.")

  package static let agentStops: Message = Message(
    "ssh-setup.agent-stops",
    "fingerkey's SSH agent stops.")

  package static func formerAgentIsKept(socket: String) -> Message {
    Message(
      "ssh-setup.former-agent-is-kept",
      "The keys of your agent at {socket} keep working through it.",
      ["socket": socket])
  }

  package static func needsIdentityFile(path: String) -> Message {
    Message(
      "ssh-setup.needs-identity-file",
      "You use IdentitiesOnly, so add `IdentityFile {path}` for each host that should get the key.",
      ["path": path])
  }

  package static let mayHideAnAgent: Message = Message(
    "ssh-setup.may-hide-an-agent",
    "This may override another IdentityAgent of yours; `ssh -G HOST` shows which one a host gets.")

  package static let replacesSigningKey: Message = Message(
    "ssh-setup.replaces-signing-key",
    "You have signed with another key so far. A repository that keeps a GPG key needs `git config gpg.format openpgp`.")

  package static func gitSignsWith(key: String) -> Message {
    Message(
      "ssh-setup.git-signs-with",
      "git signs every commit and tag with the key {key}.",
      ["key": key])
  }

  package static func addToAllowedSigners(key: String) -> Message {
    Message(
      "ssh-setup.add-to-allowed-signers",
      "To verify those signatures, add the line from `fingerkey ssh public {key}` to your allowed signers.",
      ["key": key])
  }

  // MARK: The outcome

  package static let done: Message = Message(
    "ssh-setup.done",
    "It is set up, in this shell too. `fingerkey ssh setup --undo` reverses it.")

  package static let alreadySetUp: Message = Message(
    "ssh-setup.already-set-up",
    "It is already set up.")

  package static let undone: Message = Message(
    "ssh-setup.undone",
    "The setup is undone. Your SSH keys are still there.")

  package static let agentNotStopped: Message = Message(
    "ssh-setup.agent-not-stopped",
    "The agent could not be stopped; run `systemctl --user disable --now fingerkey-ssh-agent.socket`.")

  // MARK: Why it stopped

  package static let notUnderSudo: Message = Message(
    "ssh-setup.not-under-sudo",
    "This changes your own files; run it without sudo.")

  package static let gitNeedsKey: Message = Message(
    "ssh-setup.git-needs-key",
    "git needs a key to sign with; make one first, with `fingerkey ssh create NAME`.")

  package static func toolMissing(tool: String) -> Message {
    Message(
      "ssh-setup.tool-missing",
      "{tool} is not installed; install it, and run this again.",
      ["tool": tool])
  }

  package static func agentNotStarted(output: String) -> Message {
    Message(
      "ssh-setup.agent-not-started",
      "systemd did not start the agent, so nothing was changed: {output}. Run this in your own login session.",
      ["output": output])
  }

  package static func sshRefusesConfig(output: String) -> Message {
    Message(
      "ssh-setup.ssh-refuses-config",
      "ssh cannot read ~/.ssh/config, so nothing was changed: {output}. Correct that first.",
      ["output": output])
  }

  package static func gitRefusesConfig(output: String) -> Message {
    Message(
      "ssh-setup.git-refuses-config",
      "git cannot read its configuration, so nothing was changed: {output}. Correct that first.",
      ["output": output])
  }

  package static let noPlaceInSSHConfig: Message = Message(
    "ssh-setup.no-place-in-ssh-config",
    "Another IdentityAgent wins wherever ours is put, so nothing was changed; take it out of ~/.ssh/config.")

  package static func notAFile(path: String) -> Message {
    Message(
      "ssh-setup.not-a-file",
      "{path} is neither an ordinary file nor a link to one.",
      ["path": path])
  }
}
