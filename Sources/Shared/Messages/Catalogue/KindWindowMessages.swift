/// The desktop programs' labels that name an app's credential. Each such kind has one type that conforms.
package protocol KindWindowMessages: Sendable {
  /// What a touch would release.
  static func promptSubject(app: String) -> Message
  /// An entry in the list of what a change to the fingers revokes.
  static func listItem(app: String) -> Message
  static func removeButton(app: String) -> Message
  static func willBeErased(app: String) -> Message

  // The titles of audit events.
  static func setUpEvent(app: String) -> Message
  static func removedEvent(app: String) -> Message
  static func revokedEvent(app: String) -> Message
}
