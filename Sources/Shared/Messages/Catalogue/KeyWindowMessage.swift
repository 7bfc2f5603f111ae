/// How the desktop programs name an app's key.
package enum KeyWindowMessage: KindWindowMessages {
  package static func promptSubject(app: String) -> Message {
    Message(
      "key-window.prompt-subject",
      "Key of {app}",
      ["app": app])
  }

  package static func listItem(app: String) -> Message {
    Message(
      "key-window.list-item",
      "The key of {app}",
      ["app": app])
  }

  package static func removeButton(app: String) -> Message {
    Message(
      "key-window.remove-button",
      "Remove the key of {app}",
      ["app": app])
  }

  package static func willBeErased(app: String) -> Message {
    Message(
      "key-window.will-be-erased",
      "The key of {app} will be erased.",
      ["app": app])
  }

  package static func setUpEvent(app: String) -> Message {
    Message(
      "key-window.set-up-event",
      "Key set up for {app}",
      ["app": app])
  }

  package static func removedEvent(app: String) -> Message {
    Message(
      "key-window.removed-event",
      "Key removed for {app}",
      ["app": app])
  }

  package static func revokedEvent(app: String) -> Message {
    Message(
      "key-window.revoked-event",
      "Key revoked for {app}",
      ["app": app])
  }
}
