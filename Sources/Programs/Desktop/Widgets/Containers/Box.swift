internal import CFingerKeyAdwaita
import FingerKeyMessages

/// A column or a row of widgets (`GtkBox`). All sizes are in pixels.
package final class Box: Widget {
  package init(column children: [Widget], spacing: Int32, margin: Int32 = 0) {
    super.init(gtk_box_new(GTK_ORIENTATION_VERTICAL, spacing))
    setMargins(margin)
    append(children)
  }

  /// Creates a row whose children have equal widths.
  init(row children: [Widget], spacing: Int32) {
    super.init(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, spacing))
    gtk_box_set_homogeneous(raw(), gTrue)
    append(children)
  }

  /// Creates a card with a caption above its lines.
  package static func card(caption: Message, lines: [Widget]) -> Box {
    let heading = Label(caption.text, isCentered: false)
    heading.styled(.caption, .dimmed)
    let content = Box(column: [heading] + lines, spacing: 3, margin: 12)
    return Box(column: [content], spacing: 0).styled(.card)
  }

  private func append(_ children: [Widget]) {
    for child in children {
      gtk_box_append(raw(), child.raw())
    }
  }
}
