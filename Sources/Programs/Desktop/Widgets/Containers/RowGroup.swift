internal import CFingerKeyAdwaita
import FingerKeyMessages

/// A list of rows under a title (`AdwPreferencesGroup`).
package final class RowGroup: Widget {
  private var rows: [ActionRow] = []

  package init(title: Message? = nil, headerButton: Button? = nil) {
    super.init(adw_preferences_group_new())
    setTitle(title?.text ?? "")
    adw_preferences_group_set_header_suffix(raw(), headerButton?.raw())
  }

  /// Replaces the rows. A group without rows is hidden.
  package func setRows(_ newRows: [ActionRow]) {
    // GTK 4.8 would leave the focus in a removed row, and the Tab key would then do nothing.
    // So the focus is taken away first, and given back afterwards.
    let window = windowIfFocused
    if let window {
      gtk_root_set_focus(window, nil)
    }
    for row in rows {
      adw_preferences_group_remove(raw(), row.raw())
    }
    for row in newRows {
      adw_preferences_group_add(raw(), row.raw())
    }
    rows = newRows
    isVisible = !newRows.isEmpty
    guard let window else { return }
    if isVisible {
      gtk_widget_child_focus(raw(), GTK_DIR_TAB_FORWARD)
    } else {
      // SAFETY: a GtkRoot is a GtkWidget.
      gtk_widget_child_focus(UnsafeMutablePointer(window), GTK_DIR_TAB_FORWARD)
    }
  }

  /// The group's window (`GtkRoot`), if the keyboard focus is inside the group.
  private var windowIfFocused: OpaquePointer? {
    guard gtk_widget_get_focus_child(raw()) != nil else {
      return nil
    }
    return gtk_widget_get_root(raw())
  }

  /// libadwaita always reads this title as markup, so it is escaped.
  private func setTitle(_ text: String) {
    let markup = g_markup_escape_text(text, gssize(text.utf8.count))
    defer { g_free(markup) }
    adw_preferences_group_set_title(raw(), markup)
  }
}
