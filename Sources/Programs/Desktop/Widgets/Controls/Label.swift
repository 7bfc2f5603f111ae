internal import CFingerKeyAdwaita

/// Text that wraps, inside a word if necessary (`GtkLabel`). It is hidden while it is empty.
package final class Label: Widget {
  private static let maximumWidthInCharacters: CInt = 36
  private static let extendedWidthInCharacters: CInt = 56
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
    wrapWithoutHyphens()
    setText(text)
  }

  /// Ends a longer text with an ellipsis, so that it cannot push the buttons off the screen.
  package func limited(toLines count: Int32) -> Label {
    gtk_label_set_ellipsize(raw(), PANGO_ELLIPSIZE_END)
    gtk_label_set_lines(raw(), count)
    return self
  }

  /// Lets a line be as long as the fingerprint of an SSH key, which keeps a long text low enough for the screen.
  package func widened() -> Label {
    gtk_label_set_max_width_chars(raw(), Self.extendedWidthInCharacters)
    return self
  }

  package func setText(_ text: String) {
    gtk_label_set_text(raw(), text)
    isVisible = !text.isEmpty
  }

  /// Pango would add a hyphen where it breaks a word, which changes a host's name, a path or a key.
  private func wrapWithoutHyphens() {
    let attributes = pango_attr_list_new()
    defer { pango_attr_list_unref(attributes) }
    // SAFETY: the list takes the attribute over, and the label keeps its own reference to the list.
    pango_attr_list_insert(attributes, pango_attr_insert_hyphens_new(gFalse))
    gtk_label_set_attributes(raw(), attributes)
  }
}
