import FingerKeyCore
import FingerKeyDBus

/// The result of `ExplainSignIn`.
package struct SignInExplanation: Equatable, Sendable {
  /// Whether the user has, or had, sign-in.
  package var isEnabled: Bool = false
  /// Whether the caller is a login program.
  package var isAtGreeter: Bool = false
  /// What `SignIn` would be refused with. It is nil if nothing is known to stand in the way.
  package var refusal: Refusal?

  package init() {}

  package init(_ fields: BusDictionary) {
    isEnabled = fields[.enabled]?.bool ?? false
    isAtGreeter = fields[.atGreeter]?.bool ?? false
    refusal = fields.refusal(reasonKey: .reason)
  }

  package var fields: BusDictionary {
    var fields = BusDictionary()
    fields[.enabled] = .bool(isEnabled)
    fields[.atGreeter] = .bool(isAtGreeter)
    fields.setRefusal(refusal, reasonKey: .reason)
    return fields
  }
}
