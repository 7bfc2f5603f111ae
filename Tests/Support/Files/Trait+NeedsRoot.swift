import Glibc
import Testing

extension Trait where Self == ConditionTrait {
  /// Skips the test unless it runs as root.
  package static var needsRoot: Self {
    .enabled(if: geteuid() == 0, "It needs root; run `make swift-test`.")
  }
}
