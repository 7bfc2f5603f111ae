import FingerKeyCore
import FingerKeyDBus

/// The event `interrupted`: a call that keeps listening cannot scan for now, and goes on by itself.
package struct InterruptedPayload: EventPayload, Equatable {
  /// What a call that does not keep listening would have ended with.
  package let refusal: Refusal

  package init(refusal: Refusal) {
    self.refusal = refusal
  }

  /// Fails if there is no reason.
  package init?(_ fields: BusDictionary) {
    guard let refusal = fields.refusal(reasonKey: .reason) else { return nil }
    self.refusal = refusal
  }

  package var event: EventName { .interrupted }

  package var fields: BusDictionary {
    var fields = BusDictionary()
    fields.setRefusal(refusal, reasonKey: .reason)
    return fields
  }
}
