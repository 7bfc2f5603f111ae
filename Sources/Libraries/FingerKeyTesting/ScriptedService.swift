@_exported import FingerKey
import FingerKeyPolicy
import Synchronization

/// The fingerkey service in memory, for an app's tests. It has the real rules, with the default settings.
///
///     let service = ScriptedService()
///     let signIn = TokenSignIn(app: "org.example.Notes", client: service.client)
///     service.script(.miss, .match)
///
/// It starts with a reader, a TPM and one enrolled finger. It keeps apps' credentials only: calls about system sign-in
/// and the audit trail are refused as invalid.
public final class ScriptedService: Sendable {
  /// What happens next at the reader.
  public struct Step: Equatable, Sendable {
    enum Action: Equatable {
      case match, miss, badScan, wait
      case refusal(Reason)
    }

    let action: Action

    public static let match: Step = Step(action: .match)
    public static let miss: Step = Step(action: .miss)
    /// It is no miss, and the prompt goes on.
    public static let badScan: Step = Step(action: .badScan)
    /// Nothing, until the task is cancelled.
    public static let wait: Step = Step(action: .wait)
    /// The prompt ends, for a reason such as `readerError` or `passwordChosen`.
    public static func refusal(_ reason: Reason) -> Step { Step(action: .refusal(reason)) }
  }

  /// What a signature of this service stands for.
  public struct Statement: Equatable, Sendable {
    public let keyID: String
    public let account: String?
    public let action: KeyAction
    public let challenge: String
  }

  let world: Mutex<ScriptedState> = Mutex(ScriptedState())

  public init() {}

  /// Give it to a flow. Its clock is this service's.
  public var client: Client {
    Client(user: nil, uptime: { self.world.withLock { $0.uptime } }, connect: { ScriptedConnection(self) })
  }

  /// Adds steps for the coming prompts. A prompt that finds none left times out at once.
  public func script(_ steps: Step...) { world.withLock { $0.steps += steps } }

  /// The reason of each prompt that has armed the reader, oldest first.
  public var prompts: [String] { world.withLock { $0.prompts } }

  /// False is a machine where fingerkey is not installed.
  public var isRunning: Bool {
    get { world.withLock { $0.isRunning } }
    set { world.withLock { $0.isRunning = newValue } }
  }

  public var hasReader: Bool {
    get { world.withLock { $0.hasReader } }
    set { world.withLock { $0.hasReader = newValue } }
  }

  public var hasTPM: Bool {
    get { world.withLock { $0.hasTPM } }
    set { world.withLock { $0.hasTPM = newValue } }
  }

  /// False is `enabled = no` in the machine's settings.
  public var isAllowed: Bool {
    get { world.withLock { $0.rules.isEnabled } }
    set { world.withLock { $0.rules.isEnabled = newValue } }
  }

  /// The enrolled fingers. Setting them enrolls them anew, which revokes every credential.
  public var fingers: Set<Finger> {
    get { world.withLock { $0.fingers } }
    set { world.withLock { ($0.fingers, $0.enrollments) = (newValue, $0.enrollments + 1) } }
  }

  /// The Linux account password, which `Client.unlock` and the flows' `accountPassword` take.
  public var accountPassword: Secret { ScriptedState.password }

  /// Lets time pass at once, for pauses, expiry and the flows' five minutes.
  public func advance(by time: Duration) { world.withLock { $0.uptime += max(time, .zero) } }

  /// Revokes every credential, as an administrator can.
  public func revokeAll() {
    world.withLock { world in
      for id in world.ledger.records.keys { world.ledger.revoke(id, because: .revoked) }
    }
  }

  /// As if the state had been copied to another machine.
  public func loseKeys() { world.withLock { $0.machine += 1 } }

  /// For a test's server. There is no cryptography here: a signature is only a name for its statement.
  public func statement(signedAs signature: String) -> Statement? { world.withLock { $0.statements[signature] } }
}
