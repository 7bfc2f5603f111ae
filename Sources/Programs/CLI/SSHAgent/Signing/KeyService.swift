import FingerKey
import FingerKeyMessages
import FingerKeyProtocol
import FingerKeySystem

/// The agent's calls to the service. That takes 16 of a user's calls at a time, and some are left for other programs.
@EventLoop
struct KeyService {
  /// How long a silent service may delay the other agent's keys.
  private static let listTimeout: Duration = .seconds(5)

  private let client: Client = Client()
  /// Signatures have slots of their own, because a TPM may take long over them.
  private let questionSlots: CallSlots = CallSlots(count: 4)
  private let signatureSlots: CallSlots = CallSlots(count: 4)

  /// The keys that are not revoked. There are none if the service does not answer.
  func usableKeys() async -> [SSHKey] {
    let listing = EventLoop.start { () -> [SSHKey] in
      do throws(Refusal) {
        try await questionSlots.take()
        defer { questionSlots.release() }
        return try await client.sshKeys()
      } catch {
        Console(isJSON: false).note(SSHAgentMessage.keysNotListed(reason: error.reason.rawValue).english)
        return []
      }
    }
    let timer = Watch(at: timeSinceBoot() + Self.listTimeout) { listing.cancel() }
    defer { timer.cancel() }
    return await listing.value.filter { $0.revocation == nil }
  }

  func explain(_ request: SSHSigningRequest) async throws(Refusal) -> SSHExplanation {
    try await questionSlots.take()
    defer { questionSlots.release() }
    return try await client.explain(request)
  }

  func sign(_ request: SSHSigningRequest, password: Secret? = nil, prompt: Prompt) async throws(Refusal) -> [UInt8] {
    try await signatureSlots.take()
    defer { signatureSlots.release() }
    return try await client.sign(request, password: password, prompt: prompt)
  }
}

/// Lets a fixed number of calls run at a time. The others wait in their order of arrival.
@EventLoop
private final class CallSlots {
  private var freeCount: Int
  private var waiters: [Mailbox<Void>] = []

  init(count: Int) {
    freeCount = count
  }

  func take() async throws(Refusal) {
    if freeCount > 0 {
      freeCount -= 1
      return
    }
    let waiter = Mailbox<Void>()
    waiters.append(waiter)
    if await waiter.next() != nil { return }
    waiters.removeAll { $0 === waiter }
    throw Refusal.stopped
  }

  func release() {
    if waiters.isEmpty {
      freeCount += 1
    } else {
      waiters.removeFirst().post(())
    }
  }
}
