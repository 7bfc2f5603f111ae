internal import CFingerKeyAdwaita

/// One line of a `RowGroup` (`AdwActionRow`). If it has a control, the keyboard stops there and not at the row.
package final class ActionRow: Widget {
  package init(
    title: String,
    subtitle: String = "",
    icon: Widget? = nil,
    control: Widget? = nil
  ) {
    super.init(adw_action_row_new())
    adw_preferences_row_set_use_markup(raw(), gFalse)
    adw_preferences_row_set_title(raw(), title)
    setSubtitle(subtitle)
    if let icon {
      adw_action_row_add_prefix(raw(), icon.raw())
    }
    if let control {
      adw_action_row_add_suffix(raw(), control.raw())
      gtk_widget_set_focusable(raw(), gFalse)
    }
  }

  package func setSubtitle(_ text: String) {
    adw_action_row_set_subtitle(raw(), text)
  }
}
