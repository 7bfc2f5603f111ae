import FingerKeyCore
import FingerKeyDBus
import FingerKeyMessages

/// The events `waiting`, `retry` and `miss`: what is happening at the reader.
package struct ProgressPayload: EventPayload, Equatable {
  package let event: EventName
  package let text: WireText?
  package private(set) var triesLeft: Int?
  package private(set) var reader: String?
  package private(set) var isSwipe: Bool?
  /// The only finger that the reader will accept, if it accepts only one.
  package private(set) var finger: Finger?
  /// Whether the system prompt shows this event. It is nil if the prompt is not for the desktop.
  package var isOnDesktop: Bool?

  private init(_ event: EventName, _ message: Message) {
    self.event = event
    text = WireText(message)
  }

  package init(event: EventName, _ fields: BusDictionary) {
    self.event = event
    text = fields.text(.message)
    triesLeft = fields[.triesLeft]?.integer
    reader = fields[.reader]?.string
    isSwipe = fields[.swipe]?.bool
    finger = fields.named(.finger)
    isOnDesktop = fields[.onDesktop]?.bool
  }

  /// The reader is armed.
  package static func waiting(
    on reader: String,
    isSwipe: Bool,
    for finger: Finger?,
    triesLeft: Int
  ) -> ProgressPayload {
    var payload = ProgressPayload(.waiting, instruction(for: finger, isSwipe: isSwipe))
    payload.reader = reader
    payload.isSwipe = isSwipe
    payload.finger = finger
    payload.triesLeft = triesLeft
    return payload
  }

  /// A scan could not be used. It does not count as a miss.
  package static func retry(hint: Message) -> ProgressPayload {
    ProgressPayload(.retry, hint)
  }

  /// A wrong finger was counted, and there are tries left.
  package static func miss(triesLeft: Int) -> ProgressPayload {
    var payload = ProgressPayload(.miss, ReaderMessage.miss(count: triesLeft))
    payload.triesLeft = triesLeft
    return payload
  }

  package var fields: BusDictionary {
    var fields = BusDictionary()
    fields.setText(text, .message)
    fields[.triesLeft] = triesLeft.map(BusValue.count)
    fields[.reader] = reader.map(BusValue.string)
    fields[.swipe] = isSwipe.map(BusValue.bool)
    fields[.finger] = finger.map(BusValue.name)
    fields[.onDesktop] = isOnDesktop.map(BusValue.bool)
    return fields
  }

  private static func instruction(for finger: Finger?, isSwipe: Bool) -> Message {
    if isSwipe {
      return finger?.messages.swipe ?? ReaderMessage.swipe
    }
    return finger?.messages.touch ?? ReaderMessage.touch
  }
}
