/// How the desktop programs name an app's token.
package enum TokenWindowMessage: KindWindowMessages {
  package static func promptSubject(app: String) -> Message {
    Message(
      "token-window.prompt-subject",
      "Token of {app}",
      ["app": app])
  }

  package static func listItem(app: String) -> Message {
    Message(
      "token-window.list-item",
      "The token of {app}",
      ["app": app])
  }

  package static func removeButton(app: String) -> Message {
    Message(
      "token-window.remove-button",
      "Remove the token of {app}",
      ["app": app])
  }

  package static func willBeErased(app: String) -> Message {
    Message(
      "token-window.will-be-erased",
      "The token of {app} will be erased.",
      ["app": app])
  }

  package static func setUpEvent(app: String) -> Message {
    Message(
      "token-window.set-up-event",
      "Token set up for {app}",
      ["app": app])
  }

  package static func removedEvent(app: String) -> Message {
    Message(
      "token-window.removed-event",
      "Token removed for {app}",
      ["app": app])
  }

  package static func revokedEvent(app: String) -> Message {
    Message(
      "token-window.revoked-event",
      "Token revoked for {app}",
      ["app": app])
  }
}
