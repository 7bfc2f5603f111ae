import FingerKeyProtocol

/// What is kept for one app and can be read without a touch.
public struct AppState: Equatable, Sendable {
  /// Who last signed in to the app, by any means.
  public let lastAccount: String?
  /// Whether the user declined the offer of the finger. Creating a credential clears this.
  public let isDeclined: Bool
  /// The description of the app's token, even if it was revoked.
  public let token: Credential?
  /// The description of the app's key, even if it was revoked.
  public let key: Credential?
}

extension AppState {
  init(_ payload: AppStatePayload) {
    let credentials = payload.credentials.compactMap(Credential.init(payload:))
    lastAccount = payload.lastAccount
    isDeclined = payload.isDeclined
    token = credentials.first { $0.kind == .token }
    key = credentials.first { $0.kind == .key }
  }
}
