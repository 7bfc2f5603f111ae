import FingerKeyDBus

/// The event `resting`: a call that keeps listening lets the reader cool until `ReportActivity`.
package struct RestingPayload: EventPayload, Equatable {
  package init() {}

  package var event: EventName { .resting }

  package var fields: BusDictionary { BusDictionary() }
}
