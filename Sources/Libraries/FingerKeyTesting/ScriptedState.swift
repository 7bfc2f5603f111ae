import FingerKey
import FingerKeyMessages
import FingerKeyPolicy
import FingerKeyProtocol
import FingerKeySystem

/// A scripted machine, and all that its service stores.
struct ScriptedState {
  static let accountPassword: Secret = Secret("account-password")
  static let userName: String = "scripted-user"
  static let readerName: String = "Scripted reader"
  /// The date at which the machine starts, in seconds since 1970.
  static let bootDate: Int = 1_800_000_000

  // MARK: The machine

  var isRunning: Bool = true
  var hasReader: Bool = true
  var hasTPM: Bool = true
  var policySettings: PolicySettings = PolicySettings()
  var uptime: Duration = .zero
  /// Changing it has the effect of another host key.
  var machineNumber: Int = 0
  private(set) var fingers: Set<Finger> = [.rightIndex]
  private(set) var enrollmentDate: Int = bootDate
  /// It takes the place of the hash of the prints.
  private(set) var enrollmentName: String = "0"
  private var enrollmentCount: Int = 0

  // MARK: The reader

  var steps: [ScriptedService.Step] = []
  var promptReasons: [String] = []
  /// It is set while a prompt holds the reader. A post makes that prompt ask the policy again.
  var openPromptChanges: Mailbox<Bool>?

  // MARK: What the service stores

  var userState: UserState = UserState()
  var tokens: [AppID: ScriptedToken] = [:]
  var permits: [ObjectIdentifier: ScriptedPermit] = [:]
  var tokenCount: Int = 0
  var keyCount: Int = 0
  var statements: [String: ScriptedService.Statement] = [:]

  var now: Moment {
    let date = Self.bootDate + Int(uptime.components.seconds)
    return Moment(date: date, boot: "scripted", uptime: uptime)
  }

  /// The input for an ordinary user in their own unlocked session.
  var policyInput: PolicyInput {
    var input = PolicyInput(now: now, machine: Digest(String(machineNumber).utf8))
    input.settings = policySettings
    input.enrollment = Digest(enrollmentName.utf8)
    input.accountIsLocked = false
    input.accountIsRoot = false
    input.passwordIsLocal = true
    input.origin.place = .activeSession(belongsToUser: true)
    input.origin.screenLock = .unlocked
    return input
  }

  var triesLeft: Int {
    userState.misses.triesLeft(under: policySettings, at: now)
  }

  var protection: Protection {
    hasTPM ? .tpm : .hostKey
  }

  mutating func enroll(_ newFingers: Set<Finger>) {
    fingers = newFingers
    enrollmentDate = now.date
    enrollmentCount += 1
    enrollmentName = String(enrollmentCount)
  }

  mutating func revokeAll() {
    for id in userState.records.keys {
      userState.revoke(id, because: .revoked)
    }
  }

  /// Applies what has changed on the machine, as the real service does at each call.
  mutating func refresh() {
    userState.review(policyInput)
  }

  /// Applies what has changed on the machine, and throws the policy's refusal if there is one.
  mutating func refreshAndRequire(_ request: AccessRequest) throws(Refusal) {
    if let refusal = userState.reviewAndCheck(request, given: policyInput) {
      throw refusal
    }
  }

  /// Throws if there is no reader to scan on.
  func requireReader(named wantedName: String?) throws(Refusal) {
    guard hasReader else { throw Refusal(.noReader) }
    if let wantedName, !Self.readerName.containsIgnoringCase(wantedName) {
      throw Refusal(.noReader, ServiceMessage.noReaderWithName(name: wantedName))
    }
    if fingers.isEmpty { throw Refusal(.notEnrolled) }
  }

  /// Throws if the request needs the TPM and there is none.
  func requireTPM(for request: AccessRequest, requiresHardware: Bool) throws(Refusal) {
    if hasTPM { return }
    if requiresHardware {
      throw Refusal(.keyUnavailable, ServiceMessage.tpmIsRequired)
    }
    if request.purpose == .create { return }
    if userState.records[request.id]?.protection == .tpm {
      throw Refusal(.keyUnavailable)
    }
  }

  func requireFingersWereShown(as shownEnrollment: String?) throws(Refusal) {
    guard let shownEnrollment, shownEnrollment != enrollmentName else { return }
    throw Refusal(.enrollmentChanged, ServiceMessage.fingersChangedSinceShown)
  }

  mutating func acceptPassword(_ password: Secret) throws(Refusal) {
    // The real service does not pass such a password to PAM, and does not count it.
    if password.contains(0) { throw Refusal(.wrongPassword) }
    if let refusal = userState.wrongPasswords.refusal(at: now) { throw refusal }
    guard password == Self.accountPassword else {
      userState.wrongPasswords.add(at: now)
      throw Refusal(.wrongPassword)
    }
    userState.acceptPassword(given: policyInput)
  }

  /// Asks the policy again after a match, and runs `release`. If either throws, the match changes
  /// nothing.
  mutating func commitMatch<Value>(
    for request: AccessRequest,
    release: (inout ScriptedState, Binding) throws(Refusal) -> Value
  ) throws(Refusal) -> Value {
    refresh()
    var changed = self
    let binding = try changed.userState.acceptMatch(
      of: Digest(enrollmentName.utf8),
      for: request,
      given: policyInput)
    let value = try release(&changed, binding)
    self = changed
    return value
  }
}
