internal import CFingerKeyAdwaita

/// A card with text of any length, which scrolls (`GtkScrolledWindow`).
package final class ScrollingText: Widget {
  private static let width: CInt = 520
  private static let height: CInt = 240

  package init(lines: [String]) {
    super.init(gtk_scrolled_window_new())
    let label = Label(lines.joined(separator: "\n"), isCentered: false).widened()
    let content = Box(column: [label.styled(.monospace, .caption)], spacing: 0, margin: 12)
    gtk_scrolled_window_set_child(raw(), content.raw())
    gtk_scrolled_window_set_policy(raw(), GTK_POLICY_NEVER, GTK_POLICY_AUTOMATIC)
    gtk_scrolled_window_set_overlay_scrolling(raw(), gFalse)
    gtk_widget_set_size_request(raw(), Self.width, Self.height)
    styled(.card)
  }
}
