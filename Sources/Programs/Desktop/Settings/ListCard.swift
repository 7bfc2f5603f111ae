import FingerKeyMessages
import FingerKeyWidgets

/// A card in a dialog that lists fingers or credentials.
@GTKLoop
struct ListCard {
  struct Item {
    let text: String
    var isMarked: Bool = false
  }

  let caption: Message
  let items: [Item]
  /// A sentence below the list.
  let note: Message?

  /// Fails if there is nothing to list.
  init?(caption: Message, lines: [String], note: Message? = nil) {
    if lines.isEmpty { return nil }
    self.init(caption: caption, items: lines.map { Item(text: $0) }, note: note)
  }

  init(caption: Message, items: [Item], note: Message?) {
    self.caption = caption
    self.items = items
    self.note = note
  }

  fileprivate func makeWidget() -> Widget {
    var labels: [Widget] = []
    for item in items {
      let label = Label(item.text, isCentered: false).widened().limited(toLines: 2)
      if item.isMarked {
        label.styled(.warning, .heading)
      }
      labels.append(label)
    }
    labels.append(Label(note?.text ?? "", isCentered: false).styled(.caption))
    return Box.card(caption: caption, lines: labels)
  }

  fileprivate var lines: [String] {
    var lines = [caption.text] + items.map(\.text)
    if let note {
      lines.append(note.text)
    }
    return lines
  }
}

@GTKLoop
extension [ListCard] {
  func makeWidgets() -> [Widget] {
    map { $0.makeWidget() }
  }

  /// All that the cards show, for a screen reader.
  var spokenText: String {
    flatMap { $0.lines }.joined(separator: "\n")
  }
}
