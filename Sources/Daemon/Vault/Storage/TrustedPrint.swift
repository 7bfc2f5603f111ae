import FingerKeyCore
import FingerKeyPolicy

/// A print that sign-in trusts. It is stored only so that `enable` can show which prints have changed.
package struct TrustedPrint: Hashable, Sendable {
  package let finger: Finger
  package let digest: Digest

  package init(finger: Finger, digest: Digest) {
    self.finger = finger
    self.digest = digest
  }
}
