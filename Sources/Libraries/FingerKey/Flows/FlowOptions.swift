/// How a flow prompts, and what it says.
public struct FlowOptions: Sendable {
  /// The texts that the flow gives the app to show.
  public var texts: FlowTexts = FlowTexts()
  /// The number of failed scans after which the flow falls back to the password.
  /// It can only lower the machine's setting.
  public var attempts: Int?
  /// The time-out of each prompt. It can only shorten the machine's setting.
  public var timeout: Duration?
  /// Whether the Linux account password may be used in place of the touch.
  /// It applies to credentials that are created with these options, not to existing ones.
  public var allowsAccountPassword: Bool
  /// Receives what to show during a prompt. It is called on the library's thread, so it must not block.
  public var progress: @Sendable (FlowProgress) -> Void

  /// Creates options with the default texts. A limit that is nil is the machine's setting.
  public init(
    attempts: Int? = nil,
    timeout: Duration? = nil,
    allowsAccountPassword: Bool = false,
    progress: @escaping @Sendable (FlowProgress) -> Void = { _ in }
  ) {
    self.attempts = attempts
    self.timeout = timeout
    self.allowsAccountPassword = allowsAccountPassword
    self.progress = progress
  }

  func prompt(reason: String?) -> Prompt {
    Prompt(reason: reason, timeout: timeout, attempts: attempts) { [texts, progress] touch in
      progress(FlowProgress(touch, texts: texts))
    }
  }
}
