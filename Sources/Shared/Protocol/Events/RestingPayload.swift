import FingerKeyDBus

/// The event `resting`: a call that keeps listening does not scan for now, and the user need not be told.
package struct RestingPayload: EventPayload, Equatable {
  package init() {}

  package var event: EventName { .resting }

  package var fields: BusDictionary { BusDictionary() }
}
