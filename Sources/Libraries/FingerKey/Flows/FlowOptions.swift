/// How a flow prompts, and what it says.
public struct FlowOptions: Sendable {
  public var texts: FlowTexts = FlowTexts()
  /// Fall back to the password after this many misses. It can only lower the machine's setting.
  public var attempts: Int?
  /// For each prompt. It can only shorten the machine's setting.
  public var timeout: Duration?
  /// Lets the Linux account password stand in for the touch. It applies to credentials that are made from now on.
  public var allowsAccountPassword: Bool
  /// Called on the library's thread, so do not block there.
  public var progress: @Sendable (FlowProgress) -> Void

  public init(
    attempts: Int? = nil, timeout: Duration? = nil, allowsAccountPassword: Bool = false,
    progress: @escaping @Sendable (FlowProgress) -> Void = { _ in }
  ) {
    (self.attempts, self.timeout) = (attempts, timeout)
    (self.allowsAccountPassword, self.progress) = (allowsAccountPassword, progress)
  }

  func prompt(_ reason: String?) -> Prompt {
    Prompt(reason: reason, timeout: timeout, attempts: attempts) { [texts, progress] touch in
      let message = touch.kind == .miss ? texts.miss : touch.message
      progress(FlowProgress(message: message, passwordButton: texts.passwordButton, touch: touch))
    }
  }
}

/// The words of a flow. Replace any of them to translate or reword it.
public struct FlowTexts: Equatable, Sendable {
  public var miss: String = "Authentication failed. Please try again."
  public var passwordButton: String = "Use Password Instead"
  public var fallback: String = "Biometric login failed. Please sign in with your email and password."
  public var noFingerLeft: String = "Biometric sign-in disabled. Please log in with password."
  public var noReader: String = "Not available on this device"

  public init() {}
}

/// What to show while a flow waits for a touch.
public struct FlowProgress: Equatable, Sendable {
  public let message: String
  /// The label for a button that cancels the flow's task.
  public let passwordButton: String
  /// The service's own account of it.
  public let touch: TouchProgress
}
