internal import CFingerKeyAdwaita

/// One line of a `RowGroup` (`AdwActionRow`). If it has controls, the keyboard stops there and not at the row.
package final class ActionRow: Widget {
  private let controls: [Widget]

  package init(
    title: String,
    subtitle: String = "",
    icon: Widget? = nil,
    controls: [Widget] = []
  ) {
    self.controls = controls
    super.init(adw_action_row_new())
    adw_preferences_row_set_use_markup(raw(), gFalse)
    adw_preferences_row_set_title(raw(), title)
    setSubtitle(subtitle)
    if let icon {
      adw_action_row_add_prefix(raw(), icon.raw())
    }
    for control in controls {
      adw_action_row_add_suffix(raw(), control.raw())
    }
    gtk_widget_set_focusable(raw(), controls.isEmpty.asGBoolean)
  }

  /// A screen reader follows the keyboard, so the text also becomes the description of each control.
  package func setSubtitle(_ text: String) {
    adw_action_row_set_subtitle(raw(), text)
    for control in controls {
      control.setAccessibleDescription(text)
    }
  }
}
