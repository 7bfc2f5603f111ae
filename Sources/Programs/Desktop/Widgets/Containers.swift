internal import CFingerKeyAdwaita

package final class Box: Widget {
  package init(column children: [Widget], spacing: Int32, margin: Int32 = 0) {
    super.init(gtk_box_new(GTK_ORIENTATION_VERTICAL, spacing))
    setMargins(margin)
    for child in children { gtk_box_append(raw(), child.raw()) }
  }

  /// Its children have equal widths.
  init(row children: [Widget], spacing: Int32) {
    super.init(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, spacing))
    gtk_box_set_homogeneous(raw(), 1)
    for child in children { gtk_box_append(raw(), child.raw()) }
  }

  /// A card with a caption above its lines.
  package static func card(_ caption: String, _ lines: [Widget]) -> Box {
    let heading = Label(caption, isCentered: false).styled("caption", "dim-label")
    return Box(column: [Box(column: [heading] + lines, spacing: 3, margin: 12)], spacing: 0).styled("card")
  }
}

/// A line of a `Group`. The keyboard passes over it and stops at its control.
package final class Row: Widget {
  package init(_ title: String, _ subtitle: String = "", icon: Widget? = nil, control: Widget? = nil) {
    super.init(adw_action_row_new())
    adw_preferences_row_set_use_markup(raw(), 0)
    adw_preferences_row_set_title(raw(), title)
    setSubtitle(subtitle)
    if let icon { adw_action_row_add_prefix(raw(), icon.raw()) }
    if let control {
      adw_action_row_add_suffix(raw(), control.raw())
      gtk_widget_set_focusable(raw(), 0)
    }
  }

  package func setSubtitle(_ text: String) { adw_action_row_set_subtitle(raw(), text) }
}

/// A titled list of rows.
package final class Group: Widget {
  private var rows: [Row] = []

  /// libadwaita reads these two texts as markup, so they can only be literals.
  package init(_ title: StaticString = "", note: StaticString = "", action: Button? = nil) {
    super.init(adw_preferences_group_new())
    adw_preferences_group_set_title(raw(), title.description)
    adw_preferences_group_set_description(raw(), note.description)
    adw_preferences_group_set_header_suffix(raw(), action?.raw())
  }

  /// With no rows it is hidden.
  package func setRows(_ new: [Row]) {
    // GTK 4.8 would leave the focus in a row that is gone, from where Tab leads nowhere.
    let window = gtk_widget_get_focus_child(raw()) == nil ? nil : gtk_widget_get_root(raw())
    if let window { gtk_root_set_focus(window, nil) }
    for row in rows { adw_preferences_group_remove(raw(), row.raw()) }
    for row in new { adw_preferences_group_add(raw(), row.raw()) }
    (rows, isVisible) = (new, !new.isEmpty)
    if let window { gtk_widget_child_focus(isVisible ? raw() : UnsafeMutablePointer(window), GTK_DIR_TAB_FORWARD) }
  }
}
