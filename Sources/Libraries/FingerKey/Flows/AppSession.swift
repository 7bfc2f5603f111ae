import FingerKeyJSON
import FingerKeyMessages

/// Who is signed in to an app. A touch gives back exactly what the password login gave.
public struct AppSession: Equatable, Sendable {
  /// The app's name for the user. It can be read without a touch.
  public var account: String
  /// The token by which the app's server knows the session. It must never be a password.
  public var token: Secret
  /// Further facts, such as a role or an organisation.
  /// They are sealed with the token, as a JSON object of at most 16 KiB.
  public var context: [String: String]

  /// Creates a session from the result of a login. It stores nothing.
  public init(
    account: String,
    token: Secret,
    context: [String: String] = [:]
  ) {
    self.account = account
    self.token = token
    self.context = context
  }

  /// Reads a session from a stored token. It refuses a token that `TokenSignIn` cannot have stored.
  init(_ stored: Token) throws(Refusal) {
    guard let account = stored.credential.account else {
      throw Refusal(.invalid, FlowMessage.tokenOfAnotherProgram)
    }
    guard let context = JSON.objectOfStrings(in: stored.context ?? "{}") else {
      throw Refusal(.invalid, FlowMessage.tokenOfAnotherProgram)
    }
    self.init(account: account, token: stored.secret, context: context)
  }

  /// The context as the JSON object that is stored, sorted by key.
  var contextText: String {
    let members = context.sorted { $0.key < $1.key }
    return JSON(members: members.map { ($0.key, $0.value) }).text
  }
}
