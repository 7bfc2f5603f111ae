/// What the SSH agent writes to a client's terminal, to the desktop and to the journal.
package enum SSHAgentMessage {
  package static let notStartedBySystemd: Message = Message(
    "ssh-agent.not-started-by-systemd",
    "The SSH agent takes no arguments, and systemd starts it; run `fingerkey ssh setup`.")

  /// Tells our line from those of ssh and git.
  package static func labelled(text: String) -> Message {
    Message(
      "ssh-agent.labelled",
      "fingerkey: {text}",
      ["text": text])
  }

  package static let notificationTitle: Message = Message(
    "ssh-agent.notification-title",
    "An SSH request was refused")

  package static let loginIsNotBound: Message = Message(
    "ssh-agent.login-is-not-bound",
    "The login is for another session than the client has announced, so it is not signed.")

  package static let cannotAskForPassword: Message = Message(
    "ssh-agent.cannot-ask-for-password",
    """
    The password cannot be asked for safely here; run the command by itself in the foreground of a terminal on this \
    machine, or set SSH_ASKPASS.
    """)

  package static let noPassword: Message = Message(
    "ssh-agent.no-password",
    "No password was given, so nothing was signed.")

  package static let noOtherAgent: Message = Message(
    "ssh-agent.no-other-agent",
    """
    Only another SSH agent can add, remove or lock keys, and none answers; start ssh-agent, or use `fingerkey ssh` \
    for fingerkey's own keys.
    """)

  package static func otherAgentIsSilent(path: String) -> Message {
    Message(
      "ssh-agent.other-agent-is-silent",
      "The SSH agent at {path} does not answer, so its keys are left out; restart it.",
      ["path": path])
  }

  package static func keysNotListed(reason: String) -> Message {
    Message(
      "ssh-agent.keys-not-listed",
      "The service did not list the SSH keys ({reason}), so they are left out; run `fingerkey doctor`.",
      ["reason": reason])
  }
}
