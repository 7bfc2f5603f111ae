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
}
