import FingerKeyCore
import FingerKeyProtocol
import FingerKeySystem

/// What the authenticator asks of fingerkeyd, for one user. Only that decides, and only that has keys.
@EventLoop
package protocol PasskeyService {
  /// Gets a touch or the password. Its grant replaces any earlier one, and the next operation uses it up.
  func authorize(_ authorization: PasskeyAuthorization) async throws(Refusal)
  /// Returns those of the ids that are passkeys for the site. It needs no grant.
  func find(_ ids: [[UInt8]], site: String) async throws(Refusal) -> [[UInt8]]

  func create(_ creation: PasskeyCreation) async throws(Refusal) -> PasskeyResponse
  func sign(_ signing: PasskeySigning) async throws(Refusal) -> [PasskeyResponse]
  func list() async throws(Refusal) -> [PasskeyPayload]
  func rename(displayName: String) async throws(Refusal)
  func delete() async throws(Refusal)
}
