/// The messages that name one finger. Languages inflect the name, so each finger has whole sentences of its own.
package struct FingerMessage: Sendable {
  /// The name as it is written inside a sentence.
  package let name: Message
  /// The name as a heading.
  package let title: Message
  /// The instruction for a reader on which the finger is pressed.
  package let touch: Message
  /// The instruction for a reader across which the finger is drawn.
  package let swipe: Message

  package static let leftThumb: FingerMessage = FingerMessage(
    name: Message("finger.left-thumb", "left thumb"),
    title: Message("finger.left-thumb-title", "Left thumb"),
    touch: Message("finger.left-thumb-touch", "Touch the reader with your left thumb."),
    swipe: Message("finger.left-thumb-swipe", "Swipe your left thumb across the reader."))

  package static let leftIndex: FingerMessage = FingerMessage(
    name: Message("finger.left-index", "left index finger"),
    title: Message("finger.left-index-title", "Left index finger"),
    touch: Message("finger.left-index-touch", "Touch the reader with your left index finger."),
    swipe: Message("finger.left-index-swipe", "Swipe your left index finger across the reader."))

  package static let leftMiddle: FingerMessage = FingerMessage(
    name: Message("finger.left-middle", "left middle finger"),
    title: Message("finger.left-middle-title", "Left middle finger"),
    touch: Message("finger.left-middle-touch", "Touch the reader with your left middle finger."),
    swipe: Message("finger.left-middle-swipe", "Swipe your left middle finger across the reader."))

  package static let leftRing: FingerMessage = FingerMessage(
    name: Message("finger.left-ring", "left ring finger"),
    title: Message("finger.left-ring-title", "Left ring finger"),
    touch: Message("finger.left-ring-touch", "Touch the reader with your left ring finger."),
    swipe: Message("finger.left-ring-swipe", "Swipe your left ring finger across the reader."))

  package static let leftLittle: FingerMessage = FingerMessage(
    name: Message("finger.left-little", "left little finger"),
    title: Message("finger.left-little-title", "Left little finger"),
    touch: Message("finger.left-little-touch", "Touch the reader with your left little finger."),
    swipe: Message("finger.left-little-swipe", "Swipe your left little finger across the reader."))

  package static let rightThumb: FingerMessage = FingerMessage(
    name: Message("finger.right-thumb", "right thumb"),
    title: Message("finger.right-thumb-title", "Right thumb"),
    touch: Message("finger.right-thumb-touch", "Touch the reader with your right thumb."),
    swipe: Message("finger.right-thumb-swipe", "Swipe your right thumb across the reader."))

  package static let rightIndex: FingerMessage = FingerMessage(
    name: Message("finger.right-index", "right index finger"),
    title: Message("finger.right-index-title", "Right index finger"),
    touch: Message("finger.right-index-touch", "Touch the reader with your right index finger."),
    swipe: Message("finger.right-index-swipe", "Swipe your right index finger across the reader."))

  package static let rightMiddle: FingerMessage = FingerMessage(
    name: Message("finger.right-middle", "right middle finger"),
    title: Message("finger.right-middle-title", "Right middle finger"),
    touch: Message("finger.right-middle-touch", "Touch the reader with your right middle finger."),
    swipe: Message("finger.right-middle-swipe", "Swipe your right middle finger across the reader."))

  package static let rightRing: FingerMessage = FingerMessage(
    name: Message("finger.right-ring", "right ring finger"),
    title: Message("finger.right-ring-title", "Right ring finger"),
    touch: Message("finger.right-ring-touch", "Touch the reader with your right ring finger."),
    swipe: Message("finger.right-ring-swipe", "Swipe your right ring finger across the reader."))

  package static let rightLittle: FingerMessage = FingerMessage(
    name: Message("finger.right-little", "right little finger"),
    title: Message("finger.right-little-title", "Right little finger"),
    touch: Message("finger.right-little-touch", "Touch the reader with your right little finger."),
    swipe: Message("finger.right-little-swipe", "Swipe your right little finger across the reader."))
}
