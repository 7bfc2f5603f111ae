import FingerKey
import FingerKeySecretFormats
import FingerKeySystem
import Glibc

/// Recognizes the login that a token holds, without a touch. git asks to store a login each time it has worked.
///
/// The memo is a file with two password hashes. If it is lost, the login is only stored once more.
struct GitLoginMemo {
  private let path: String
  /// It differs for a token that has replaced this one, so the memo no longer matches then.
  private let salt: String

  init(of token: Credential) {
    path = GitRuntimeFolder.path(of: GitHashes.name(Secret(token.appName)))
    salt = "\(token.created) \(token.appName)"
  }

  func remember(_ login: GitCredential) {
    let whole = login.text(of: GitCredential.Attribute.login)
    // An older git returns only these attributes, which does not mean that the others have changed.
    let basic = login.text(of: GitCredential.Attribute.basicLogin)
    guard let wholeHash = GitHashes.password(whole, salt: salt) else { return }
    guard let basicHash = basic == whole ? wholeHash : GitHashes.password(basic, salt: salt) else { return }
    // The size never changes. Emptying the file first would mislead another git that reads it now.
    guard let file = try? File(path, flags: O_WRONLY | O_CREAT | O_NOFOLLOW) else { return }
    let contents = wholeHash + basicHash
    write(file.descriptor, contents, contents.count)
  }

  func matches(_ login: GitCredential) -> Bool {
    guard let contents = try? File(path).read(limit: 2 * GitHashes.size).unprotectedBytes else { return false }
    guard let hash = GitHashes.password(login.text(of: GitCredential.Attribute.login), salt: salt) else { return false }
    return contents.starts(with: hash) || contents.suffix(GitHashes.size).elementsEqual(hash)
  }
}
