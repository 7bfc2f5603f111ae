internal import CFingerKeyAdwaita

/// Text that wraps, inside a word if necessary (`GtkLabel`). It is hidden while it is empty.
package final class Label: Widget {
  private static let maximumWidthInCharacters: CInt = 36
  private static let startAlignment: Float = 0

  package init(_ text: String = "", isCentered: Bool = true) {
    super.init(gtk_label_new(nil))
    gtk_label_set_wrap(raw(), gTrue)
    gtk_label_set_wrap_mode(raw(), PANGO_WRAP_WORD_CHAR)
    gtk_label_set_max_width_chars(raw(), Self.maximumWidthInCharacters)
    if isCentered {
      gtk_label_set_justify(raw(), GTK_JUSTIFY_CENTER)
    } else {
      gtk_label_set_xalign(raw(), Self.startAlignment)
    }
    setText(text)
  }

  /// Ends a longer text with an ellipsis, so that it cannot push the buttons off the screen.
  package func limited(toLines count: Int32) -> Label {
    gtk_label_set_ellipsize(raw(), PANGO_ELLIPSIZE_END)
    gtk_label_set_lines(raw(), count)
    return self
  }

  package func setText(_ text: String) {
    gtk_label_set_text(raw(), text)
    isVisible = !text.isEmpty
  }
}
