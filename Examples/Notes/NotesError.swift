/// An error of the app itself. Unlike a `Rejection`, it never erases a credential.
struct NotesError: Error, CustomStringConvertible {
  let description: String

  init(_ description: String) {
    self.description = description
  }
}
