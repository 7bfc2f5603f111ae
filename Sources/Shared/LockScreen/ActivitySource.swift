import FingerKeySystem

/// A way to learn that the user has used the keyboard or the mouse.
@EventLoop
package protocol ActivitySource: Sendable {
  /// Waits for the next key press or mouse move. A source watches the input only during this call.
  ///
  /// - Returns: True at that moment, or false if the task is cancelled or the source cannot tell.
  func waitForActivity() async -> Bool
}
