internal import CFingerKeyAdwaita

/// A picture from the icon theme (`GtkImage`). It is decoration, so screen readers skip it.
package final class Icon: Widget {
  package static let copy: String = "edit-copy-symbolic"
  package static let fingerprint: String = DesktopApplication.iconName + "-symbolic"
  package static let trash: String = "user-trash-symbolic"
  package static let warning: String = "dialog-warning-symbolic"

  package init(_ name: String, size: Int32 = 16) {
    super.init(gtk_image_new_from_icon_name(name))
    gtk_image_set_pixel_size(raw(), size)
    hideFromScreenReaders()
  }

  private func hideFromScreenReaders() {
    var state = GTK_ACCESSIBLE_STATE_HIDDEN
    var value = GValue()
    gtk_accessible_state_init_value(state, &value)
    g_value_set_boolean(&value, gTrue)
    let stateCount: CInt = 1
    gtk_accessible_update_state_value(raw(), stateCount, &state, &value)
  }
}
