import FingerKeyCore
import FingerKeyDBus

/// The event `closed`: how a prompt ended.
package struct ClosedPayload: EventPayload, Equatable {
  /// It is nil if the finger matched.
  package let refusal: Refusal?

  package init(refusal: Refusal?) {
    self.refusal = refusal
  }

  package init(_ fields: BusDictionary) {
    refusal = fields.refusal(reasonKey: .reason)
  }

  package var event: EventName { .closed }

  package var fields: BusDictionary {
    var fields = BusDictionary()
    fields.setRefusal(refusal, reasonKey: .reason)
    return fields
  }
}
