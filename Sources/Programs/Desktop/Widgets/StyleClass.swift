/// The style classes of libadwaita that the programs use. The raw value is the name in CSS.
package enum StyleClass: String, Sendable {
  case accent
  case caption
  case card
  case destructiveAction = "destructive-action"
  case dimmed = "dim-label"
  case error
  case flat
  case heading
  case monospace
  case suggestedAction = "suggested-action"
  case title = "title-2"
  case warning
}
