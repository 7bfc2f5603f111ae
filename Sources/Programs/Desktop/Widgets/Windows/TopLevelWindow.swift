internal import CFingerKeyAdwaita

/// What the main window and the dialog have in common (`AdwWindow`).
package class TopLevelWindow: Widget {
  init(title: String) {
    super.init(adw_window_new())
    setAccessibleRole()
    gtk_window_set_title(raw(), title)
  }

  /// Shows the window in front of the others.
  package func present() {
    gtk_window_present(raw())
  }

  /// Puts text on the desktop's clipboard.
  package func copyToClipboard(_ text: String) {
    gdk_clipboard_set_text(gtk_widget_get_clipboard(raw()), text)
  }

  /// Makes keys such as `Escape` or `<Control>w` do what the close button does.
  func addCloseShortcut(_ keys: String) {
    let trigger = gtk_shortcut_trigger_parse_string(keys)
    let action = gtk_named_action_new("window.close")
    let controller = gtk_shortcut_controller_new()
    gtk_shortcut_controller_add_shortcut(controller, gtk_shortcut_new(trigger, action))
    gtk_widget_add_controller(raw(), controller)
  }

  /// GTK 4.8 leaves a window without its role if the window is used before it is shown.
  /// Screen readers would then not find it.
  private func setAccessibleRole() {
    var value = GValue()
    g_value_init(&value, gtk_accessible_role_get_type())
    g_value_set_enum(&value, gint(GTK_ACCESSIBLE_ROLE_WINDOW.rawValue))
    g_object_set_property(raw(), "accessible-role", &value)
  }
}
