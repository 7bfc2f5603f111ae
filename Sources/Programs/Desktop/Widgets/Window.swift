internal import CFingerKeyAdwaita

package class Window: Widget {
  init(title: String) {
    super.init(adw_window_new())
    // GTK 4.8 leaves a window without its role, and so unseen by screen readers, if it is used before it is shown.
    var value = GValue()
    g_value_init(&value, gtk_accessible_role_get_type())
    g_value_set_enum(&value, gint(GTK_ACCESSIBLE_ROLE_WINDOW.rawValue))
    g_object_set_property(raw(), "accessible-role", &value)
    gtk_window_set_title(raw(), title)
  }

  package func present() { gtk_window_present(raw()) }

  /// Lets keys such as `Escape` or `<Control>w` do what the close button does.
  func closeOn(_ keys: String) {
    let controller = gtk_shortcut_controller_new()
    let shortcut = gtk_shortcut_new(gtk_shortcut_trigger_parse_string(keys), gtk_named_action_new("window.close"))
    gtk_shortcut_controller_add_shortcut(controller, shortcut)
    gtk_widget_add_controller(raw(), controller)
  }
}

/// A program's main window: a scrolling page of groups. Closing it ends the program.
package final class PageWindow: Window {
  package init(title: String, groups: [Group]) {
    super.init(title: title)
    let page = Widget(adw_preferences_page_new())
    for group in groups { adw_preferences_page_add(page.raw(), group.raw()) }
    gtk_widget_set_vexpand(page.raw(), 1)
    adw_window_set_content(raw(), Box(column: [Widget(adw_header_bar_new()), page], spacing: 0).raw())
    gtk_window_set_default_size(raw(), 600, 700)
    gtk_window_set_application(
      raw(), gpointer(g_application_get_default())?.assumingMemoryBound(to: GtkApplication.self))
    closeOn("<Control>w|<Control>q")
  }

  package func onFocus(_ body: @escaping @GTKLoop () -> Void) {
    on("notify::is-active") { [unowned self] in if gtk_window_is_active(raw()) != 0 { body() } }
  }
}
