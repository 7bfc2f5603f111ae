import FingerKeyDBus
import FingerKeyProtocol

/// How to ask for a touch.
public struct Prompt: Sendable {
  /// Why the touch is wanted, for the user to read, such as "Open your notes".
  public var reason: String?
  /// The time for the whole prompt. It can only shorten the machine's setting.
  public var timeout: Duration?
  /// The number of misses after which the prompt ends. It can only lower the machine's setting.
  public var attempts: Int?
  /// Part of the name of the reader to use.
  public var reader: String?
  /// Receives the prompt's events. It is called on the library's thread, so it must not block.
  public var progress: @Sendable (TouchProgress) -> Void
  /// The process that a token is stored or released for, where the caller only passes requests on.
  package var clientPID: Int32?

  /// Describes a prompt. Nothing is shown until the prompt is passed to a call.
  ///
  /// - Parameters:
  ///   - reason: Why the touch is wanted, in at most 255 bytes.
  ///   - timeout: The time for the whole prompt. The default is the machine's setting.
  ///   - attempts: The number of misses that end the prompt. The default is the machine's setting.
  ///   - reader: Part of the name of the reader to use. By default the service chooses.
  ///   - progress: Receives the prompt's events, on the library's thread.
  public init(
    reason: String?,
    timeout: Duration? = nil,
    attempts: Int? = nil,
    reader: String? = nil,
    progress: @escaping @Sendable (TouchProgress) -> Void = { _ in }
  ) {
    self.reason = reason
    self.timeout = timeout
    self.attempts = attempts
    self.reader = reader
    self.progress = progress
  }

  var options: BusDictionary {
    var options = BusDictionary()
    options[option: .reason] = reason.map(BusValue.string)
    options[option: .timeout] = timeout.map { .count($0.wholeSeconds) }
    options[option: .attempts] = attempts.map(BusValue.count)
    options[option: .reader] = reader.map(BusValue.string)
    options[option: .clientPID] = clientPID.map { .count(Int($0)) }
    return options
  }
}
