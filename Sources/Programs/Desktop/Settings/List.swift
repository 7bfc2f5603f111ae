import FingerKeyWidgets

/// A group whose rows are made again only when its items change, since that costs the keyboard its place.
@GTKLoop
final class List<Item: Equatable> {
  let group: Group
  private let placeholder: String?
  private var items: [Item]?

  /// With no placeholder, an empty group is hidden.
  init(_ group: Group, ifEmpty placeholder: String? = nil) {
    (self.group, self.placeholder) = (group, placeholder)
    group.isVisible = false
  }

  /// Nil hides the group.
  func show(_ new: [Item]?, row: (Item) -> Row) {
    guard new != items else { return }
    items = new
    let rows = new?.isEmpty == true ? placeholder.map { [Row($0).styled("dim-label")] } : new?.map(row)
    group.setRows(rows ?? [])
  }
}
