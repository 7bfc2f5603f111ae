@_exported import FingerKeyCore
import FingerKeyDBus
import FingerKeyProtocol
import FingerKeySystem

/// The fingerkey service, with one call for each operation.
///
/// Every failure is a `Refusal` whose message can be shown as it is. Any call can throw
/// `serviceUnavailable`, `invalid`, `tooLarge`, `notAllowed`, `busy` or `cancelled`.
///
/// A call that prompts can also throw every reason about the session, the reader or the finger,
/// such as `notLocal`, `noReader`, `tooManyAttempts` or `timedOut`.
///
/// Cancelling the task ends a prompt. That does not count as a failed attempt. If the service had
/// already finished, the call returns its result. Otherwise it throws `cancelled`.
public struct Client: Sendable {
  /// Gives the time since boot, sleep included.
  let uptime: @Sendable () -> Duration
  private let user: String?
  private let connect: @EventLoop @Sendable () throws(Refusal) -> any Connection

  /// Creates a client. It does not connect until a call is made.
  ///
  /// - Parameters:
  ///   - user: The account to act for. The default is the caller's own. Only root may name another.
  ///   - busAddress: The address of a bus to use in place of the system bus.
  public init(user: String? = nil, busAddress: String? = nil) {
    self.init(user: user) { () throws(Refusal) in
      try BusConnection(address: busAddress)
    }
  }

  package init(
    user: String?,
    uptime: @escaping @Sendable () -> Duration = { timeSinceBoot() },
    connect: @escaping @EventLoop @Sendable () throws(Refusal) -> any Connection
  ) {
    self.user = user
    self.uptime = uptime
    self.connect = connect
  }

  /// The same client for calls that name the user in an argument, and so take no `user` option.
  var withoutUser: Client {
    Client(user: nil, connect: connect)
  }

  /// Makes one call. It uses a connection of its own unless it is given one.
  @EventLoop
  @discardableResult
  func call(
    _ method: MethodName,
    _ arguments: [BusValue] = [],
    options: BusDictionary = [:],
    prompt: Prompt? = nil,
    on sharedConnection: (any Connection)? = nil
  ) async throws(Refusal) -> [BusValue] {
    var allOptions = prompt?.options ?? [:]
    allOptions.merge(options) { _, own in own }
    allOptions[option: .user] = user.map(BusValue.string)
    let values = arguments + [.dictionary(allOptions)]

    if let sharedConnection {
      return try await sharedConnection.call(method, values, progress: prompt?.progress)
    }
    let connection = try connect()
    defer { connection.close() }
    return try await connection.call(method, values, progress: prompt?.progress)
  }

  /// Opens a connection for several calls. The caller has to close it.
  @EventLoop
  func openConnection() throws(Refusal) -> any Connection {
    try connect()
  }
}
