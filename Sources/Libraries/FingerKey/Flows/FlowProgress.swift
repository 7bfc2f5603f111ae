/// What to show while a flow waits for a touch.
public struct FlowProgress: Equatable, Sendable {
  /// An instruction, or what was wrong with the last scan.
  public let message: String
  /// The label for a button that cancels the flow's task.
  public let passwordButton: String
  /// The progress as the service reported it.
  public let touch: TouchProgress

  init(_ touch: TouchProgress, texts: FlowTexts) {
    switch touch.kind {
    case .miss:
      message = texts.miss
    case .waiting, .retry:
      message = touch.message
    }
    passwordButton = texts.passwordButton
    self.touch = touch
  }
}
