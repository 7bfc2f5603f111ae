import FingerKeyCore

/// The account that some state belongs to.
/// A name can be given to a new account, so both the name and the uid must agree.
package struct Owner: Hashable, Sendable {
  package let name: String
  package let uid: UInt32

  package init(name: String, uid: UInt32) {
    self.name = name
    self.uid = uid
  }

  /// How the owner appears in digests and in associated data. This is part of the stored format.
  var parts: [Secret] {
    [Secret(name), Secret(String(uid))]
  }
}
