import FingerKeyDBus
import FingerKeyProtocol

extension Client {
  /// Reads what is kept for an app. It never prompts and gives no secret.
  ///
  /// - Parameter app: The app's id.
  /// - Returns: The app's state, which is empty if nothing is kept for it.
  /// - Throws: `notAllowed` if a sandboxed app names another app.
  public func state(of app: AppID) async throws(Refusal) -> AppState {
    let reply = try await call(.getApp, [.string(app.name)])
    let payload = AppStatePayload(reply.first?.dictionary ?? [:])
    return AppState(payload)
  }

  /// Changes what is given, and keeps the rest. It never prompts and erases no credential.
  ///
  /// - Parameters:
  ///   - app: The app's id.
  ///   - lastAccount: Who last signed in to the app. An empty text removes the stored name.
  ///   - isDeclined: Whether the user does not want to be offered the finger.
  /// - Throws: `tooLarge` if 256 other apps already have a record.
  public func update(
    _ app: AppID,
    lastAccount: String? = nil,
    isDeclined: Bool? = nil
  ) async throws(Refusal) {
    var options = BusDictionary()
    options[option: .lastAccount] = lastAccount.map(BusValue.string)
    options[option: .declined] = isDeclined.map(BusValue.bool)
    try await call(.updateApp, [.string(app.name)], options: options)
  }
}
