/// Whether the screen in front of the user is locked, as the desktop has reported it to logind.
package enum ScreenLock: Sendable {
  case locked
  case unlocked
  /// logind did not answer.
  case unknown
}
