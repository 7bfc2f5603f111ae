import FingerKeyDBus

/// What is kept for one app and can be read without a touch.
public struct AppState: Equatable, Sendable {
  /// Who last signed in to the app, by any means.
  public let lastAccount: String?
  /// The user said no to the finger. Making a credential takes that back.
  public let isDeclined: Bool
  public let token: Credential?
  public let key: Credential?
}

extension Client {
  /// Never prompts.
  public func state(of app: AppID) async throws(Refusal) -> AppState {
    let fields = try await call("GetApp", [.string(app.name)]).first?.dictionary ?? [:]
    let credentials = (fields["credentials"]?.dictionaries ?? []).compactMap(Credential.init)
    return AppState(
      lastAccount: fields["last-account"]?.string, isDeclined: fields["declined"]?.bool ?? false,
      token: credentials.first { $0.kind == .token }, key: credentials.first { $0.kind == .key })
  }

  /// Changes what is given, and keeps the rest. An empty `lastAccount` forgets it. Never prompts.
  public func update(_ app: AppID, lastAccount: String? = nil, isDeclined: Bool? = nil) async throws(Refusal) {
    let options = ["last-account": lastAccount.map(BusValue.string), "declined": isDeclined.map(BusValue.bool)]
    try await call("UpdateApp", [.string(app.name)], options: options)
  }
}
