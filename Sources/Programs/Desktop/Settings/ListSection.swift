import FingerKeyMessages
import FingerKeyWidgets

/// A section of the window that has one row for each item.
///
/// It rebuilds the rows only when the items change, because rebuilding moves the keyboard focus.
@GTKLoop
final class ListSection<Item: Equatable> {
  let group: RowGroup
  private let placeholder: Message?
  private var items: [Item]?

  /// Creates a hidden section. Without a placeholder, it is also hidden while it has no items.
  init(title: Message? = nil, headerButton: Button? = nil, placeholder: Message? = nil) {
    group = RowGroup(title: title, headerButton: headerButton)
    self.placeholder = placeholder
    group.isVisible = false
  }

  func show(_ newItems: [Item], makeRow: (Item) -> ActionRow) {
    guard newItems != items else { return }
    items = newItems
    if newItems.isEmpty, let placeholder {
      let row = ActionRow(title: placeholder.text)
      group.setRows([row.styled(.dimmed)])
    } else {
      group.setRows(newItems.map(makeRow))
    }
  }

  func hide() {
    guard items != nil else { return }
    items = nil
    group.setRows([])
  }
}
