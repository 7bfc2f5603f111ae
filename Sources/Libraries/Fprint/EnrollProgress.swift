/// What happens while `Fprintd.enroll` collects touches.
public enum EnrollProgress: Equatable, Sendable {
  /// The reader is ready for a touch. `done` of `stages` touches are complete; the first report has `done` zero.
  case waiting(done: Int, stages: Int)
  /// A touch could not be used, and the reader is waiting for another.
  case retry(ScanHint)
}
