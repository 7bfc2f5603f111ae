/// What happens while `Fprintd.verify` waits for a finger.
public enum VerifyProgress: Equatable, Sendable {
  /// The reader is ready for a touch. If a finger is named, the reader accepts no other.
  case waiting(for: Finger?)
  /// A touch could not be used, and the reader is waiting for another.
  case retry(ScanHint)
}
