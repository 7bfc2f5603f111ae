import FingerKeyCore
import FingerKeyDBus

/// The result of `GetPasskeyStatus`.
package struct PasskeyStatus: Equatable, Sendable {
  /// Whether the user gets the passkey device.
  package var isEnabled: Bool = false
  package var count: Int = 0
  /// Why a touch does not open the passkeys for now, if it does not.
  package var suspension: Refusal?

  package init() {}

  package init(_ fields: BusDictionary) {
    isEnabled = fields[.enabled]?.bool ?? false
    count = fields[.count]?.integer ?? 0
    suspension = fields.refusal(reasonKey: .suspended)
  }

  package var fields: BusDictionary {
    var fields = BusDictionary()
    fields[.enabled] = .bool(isEnabled)
    fields[.count] = .count(count)
    fields.setRefusal(suspension, reasonKey: .suspended)
    return fields
  }
}
