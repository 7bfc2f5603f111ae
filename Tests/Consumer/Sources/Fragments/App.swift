import FingerKey

/// What the code fragments in the manual assume that an app has.
protocol App {
  associatedtype Server: NotesServer

  var server: Server { get }
  var signIn: TokenSignIn { get }
  var wallet: WalletUnlock { get }
  var keys: KeySignIn<Server> { get }

  func askUser() async -> Bool
  func askForLinuxPassword() -> Secret
  func passwordLogin(message: String?) async throws -> AppSession
  func webLogin(hint: String?, message: String?) async throws -> AppSession
  func unwrapWithPassword(message: String?) async throws -> DataKey
  func decrypt(_ key: DataKey) throws -> String
  func show(_ contents: String)
  func showHome(role: String?)
}

protocol NotesServer: KeyServer where Login == AppSession {
  func check(_ session: AppSession) async throws
}
