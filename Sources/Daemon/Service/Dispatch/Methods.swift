import FingerKeyCore
import FingerKeyDBus
import FingerKeyProtocol
import FingerKeySystem

/// One method of the bus interface. `dbus-policy/org.fingerkey.Service1.xml` documents each.
struct Method: Sendable {
  typealias Handler = @EventLoop @Sendable (Service, IdentifiedCall) async throws(Refusal) -> Void

  let member: BusMember
  let options: [MethodOption]
  /// Whether a Flatpak may call it, for its own app id.
  let isForApps: Bool
  /// It takes rights away. So a full queue of the user's other calls must not keep it out, and neither a slow
  /// directory server nor its caller's leaving may drop it.
  let isUrgent: Bool
  /// Answers the request, or throws. Nil for Cancel, which must not wait in line.
  let handler: Handler?

  /// Whether it asks for a touch, or says whether one could be asked for. The others never wait for logind.
  var dependsOnScreenLock: Bool { options.contains(.timeout) || options.contains(.readers) }

  private init(
    _ name: String, _ inputs: KeyValuePairs<String, String> = ["options": "a{sv}"],
    gives outputs: KeyValuePairs<String, String> = [:], options: [MethodOption] = [.user], isForApps: Bool = false,
    isUrgent: Bool = false, _ handler: Handler?
  ) {
    member = .method(name, inputs, gives: outputs)
    (self.options, self.isForApps, self.isUrgent, self.handler) = (options, isForApps, isUrgent, handler)
  }

  private static let password: KeyValuePairs<String, String> = ["password": "ay", "options": "a{sv}"]
  private static let service: KeyValuePairs<String, String> = ["service": "s", "options": "a{sv}"]
  private static let app: KeyValuePairs<String, String> = ["app": "s", "options": "a{sv}"]
  private static let appAndSecret: KeyValuePairs<String, String> = ["app": "s", "secret": "ay", "options": "a{sv}"]
  private static let fromPAM: [MethodOption] = [.user, .remoteHost, .terminal, .peerUID, .peerPID]
  private static let forMaking: [MethodOption] =
    MethodOption.forTouch + [.account, .lifetime, .requireHardware, .allowPassword]

  static let signals: [BusMember] = [
    .signal("Progress", ["event": "s", "details": "a{sv}"]), .signal("Changed", [:]),
    .signal("Prompt", ["id": "t", "event": "s", "details": "a{sv}"]),
  ]

  static let all: [Method] = [
    Method("GetStatus", gives: ["status": "a{sv}"], options: [.user, .readers, .checkTPM], isForApps: true, getStatus),
    Method("Enable", password, options: MethodOption.forTouch + [.enrollment], enable),
    Method("Disable", password, disable),
    Method("Lock", options: [.user], isUrgent: true, lock),
    Method("Unlock", password, options: fromPAM + [.service], unlock),
    Method("Revoke", ["user": "s", "options": "a{sv}"], gives: ["count": "u"], options: [], isUrgent: true, revoke),
    Method("Verify", options: MethodOption.forTouch, isForApps: true, verify),
    Method("SignIn", service, options: MethodOption.forTouch + fromPAM, signIn),
    Method("NoteSignIn", service, gives: ["advice": "a{sv}"], options: fromPAM + [.canShow], noteSignIn),
    Method("NotePasswordChange", options: [.user], isUrgent: true, notePasswordChange),
    Method("Cancel", options: [.passwordChosen], nil),
    Method(
      "StoreToken", appAndSecret, gives: ["credential": "a{sv}"],
      options: forMaking + [.context], isForApps: true, storeToken),
    Method(
      "GetToken", app, gives: ["secret": "ay", "credential": "a{sv}"],
      options: MethodOption.forTouch + [.account, .password, .refresh], isForApps: true, getToken),
    Method("ReplaceToken", appAndSecret, options: [.user, .context], isForApps: true, replaceToken),
    Method("DeleteToken", app, gives: ["existed": "b"], isForApps: true, deleteToken),
    Method(
      "CreateKey", app, gives: ["credential": "a{sv}"], options: forMaking + [.challenge], isForApps: true, createKey),
    Method(
      "Sign", ["app": "s", "challenge": "s", "options": "a{sv}"], gives: ["signature": "s"],
      options: MethodOption.forTouch + [.account, .password, .action], isForApps: true, sign),
    Method("DeleteKey", app, gives: ["existed": "b"], isForApps: true, deleteKey),
    Method("GetApp", app, gives: ["state": "a{sv}"], isForApps: true, getApp),
    Method("UpdateApp", app, options: [.user, .lastAccount, .declined], isForApps: true, updateApp),
    Method("ListCredentials", gives: ["credentials": "aa{sv}"], isForApps: true, listCredentials),
    Method("GetLog", gives: ["events": "aa{sv}"], options: [.user, .limit], getLog),
    Method("GetStatistics", gives: ["statistics": "a{sv}"], getStatistics),
    Method("Subscribe", options: [.prompts], subscribe),
    Method("Dismiss", ["id": "t", "options": "a{sv}"], options: [.passwordChosen], dismiss),
  ]
}
