@_exported import FingerKey
import FingerKeyPolicy
import FingerKeySystem
import Synchronization

/// The fingerkey service in memory, for an app's tests.
///
/// It has the real service's policy, with the default settings, and validates calls with the same
/// code. No call of its own prompts or waits.
///
///     let service = ScriptedService()
///     let signIn = TokenSignIn(app: "org.example.Notes", client: service.client)
///     service.script(.miss, .match)
///
/// It starts with a TPM, one enrolled finger and one reader, whose name is "Scripted reader". It
/// keeps only apps' credentials. Calls about system sign-in and the audit trail are refused as
/// `invalid`.
public final class ScriptedService: Sendable {
  /// What happens next at the reader.
  public struct Step: Equatable, Sendable {
    let event: ScriptedReaderEvent

    /// An enrolled finger touches the reader.
    public static let match: Step = Step(event: .match)
    /// A wrong finger touches the reader. It counts as a failed attempt.
    public static let miss: Step = Step(event: .miss)
    /// A scan cannot be used. It does not count as a failed attempt, and the prompt goes on.
    public static let badScan: Step = Step(event: .badScan)
    /// Nothing happens until the task is cancelled, or until a call such as `Client.lock` makes the
    /// policy refuse the prompt.
    public static let wait: Step = Step(event: .wait)

    /// The prompt ends with a refusal.
    ///
    /// - Parameter reason: Why it ends, such as `readerError` or `passwordChosen`.
    /// - Returns: The step.
    public static func refusal(_ reason: Reason) -> Step {
      Step(event: .refusal(reason))
    }
  }

  /// What a key of this service has signed.
  public struct Statement: Equatable, Sendable {
    /// The `PublicKey.id` of the key that signed.
    public let keyID: String
    /// The account that the key belongs to.
    public let account: String?
    /// What the signature is for.
    public let action: KeyAction
    /// The server's challenge.
    public let challenge: String
  }

  private let state: Mutex<ScriptedState> = Mutex(ScriptedState())

  /// Creates a service that has no credential and no step.
  public init() {}

  /// A client of this service, to give to a flow. It uses this service's clock.
  public var client: Client {
    Client(
      user: nil,
      uptime: { self.withState { $0.uptime } },
      connect: { ScriptedConnection(self) })
  }

  /// Adds steps for the coming prompts. A prompt that finds no step left times out at once.
  ///
  /// - Parameter steps: What happens at the reader, in order.
  public func script(_ steps: Step...) {
    withState { $0.steps += steps }
  }

  /// The reason of each prompt that has armed the reader, oldest first.
  public var prompts: [String] {
    withState { $0.promptReasons }
  }

  /// Whether the service answers. Set it to false for a machine where fingerkey is not installed.
  public var isRunning: Bool {
    get { withState { $0.isRunning } }
    set { withState { $0.isRunning = newValue } }
  }

  /// Whether the reader is plugged in.
  public var hasReader: Bool {
    get { withState { $0.hasReader } }
    set { withState { $0.hasReader = newValue } }
  }

  /// Whether the TPM can be used. Without it, credentials that it protects are `keyUnavailable`.
  public var hasTPM: Bool {
    get { withState { $0.hasTPM } }
    set { withState { $0.hasTPM = newValue } }
  }

  /// Whether the administrator allows the finger. False is `enabled = no` in the machine's settings.
  public var isAllowed: Bool {
    get { withState { $0.policySettings.isEnabled } }
    set { withState { $0.policySettings.isEnabled = newValue } }
  }

  /// The enrolled fingers. Setting them enrolls them again, which **revokes every credential**.
  public var fingers: Set<Finger> {
    get { withState { $0.fingers } }
    set { withState { $0.enroll(newValue) } }
  }

  /// The Linux account password, which `Client.unlock` and the flows' `accountPassword` take.
  public var accountPassword: Secret {
    ScriptedState.accountPassword
  }

  /// Lets time pass at once, for pauses, expiry and the flows' five minutes.
  ///
  /// - Parameter time: How much time passes. A negative time is ignored.
  public func advance(by time: Duration) {
    withState { $0.uptime += max(time, .zero) }
  }

  /// **Revokes every credential**, as an administrator can. A prompt that waits for one of them ends.
  public func revokeAll() {
    withState { $0.revokeAll() }
    recheckPrompt()
  }

  /// **Revokes every credential** as `keyLost`, as if the state had been copied to another machine.
  public func loseKeys() {
    withState { $0.machineNumber += 1 }
  }

  /// Looks a signature up, for a test's server.
  ///
  /// There is no cryptography here. A signature is only a name for its statement.
  ///
  /// - Parameter signature: A signature that a client of this service has returned.
  /// - Returns: What was signed, or nil if this service did not make the signature.
  public func statement(signedAs signature: String) -> Statement? {
    withState { $0.statements[signature] }
  }

  func withState<Value: Sendable, Failure>(
    _ body: (inout ScriptedState) throws(Failure) -> Value
  ) throws(Failure) -> Value {
    try state.withLock { state throws(Failure) in
      try body(&state)
    }
  }

  /// Makes a prompt that is waiting ask the policy again.
  func recheckPrompt() {
    guard let changes = withState({ $0.openPromptChanges }) else { return }
    EventLoop.start { changes.post(true) }
  }
}

enum ScriptedReaderEvent: Equatable {
  case match
  case miss
  case badScan
  case wait
  case refusal(Reason)
}
