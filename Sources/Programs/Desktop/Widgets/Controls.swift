internal import CFingerKeyAdwaita
import FingerKeyCore
import Glibc

/// Text that wraps, inside a word if it has to. It is hidden while it is empty.
package final class Label: Widget {
  package init(_ text: String = "", isCentered: Bool = true) {
    super.init(gtk_label_new(nil))
    gtk_label_set_wrap(raw(), 1)
    gtk_label_set_wrap_mode(raw(), PANGO_WRAP_WORD_CHAR)
    gtk_label_set_max_width_chars(raw(), 36)
    if isCentered { gtk_label_set_justify(raw(), GTK_JUSTIFY_CENTER) } else { gtk_label_set_xalign(raw(), 0) }
    setText(text)
  }

  /// Ends it with an ellipsis rather than let it push the buttons off the screen.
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

package final class Icon: Widget {
  package static let fingerprint: String = Application.icon + "-symbolic"

  package init(_ name: String, size: Int32 = 16) {
    super.init(gtk_image_new_from_icon_name(name))
    gtk_image_set_pixel_size(raw(), size)
    var (state, value) = (GTK_ACCESSIBLE_STATE_HIDDEN, GValue())
    gtk_accessible_state_init_value(state, &value)
    g_value_set_boolean(&value, 1)
    gtk_accessible_update_state_value(raw(), 1, &state, &value)
  }
}

package final class Button: Widget {
  /// An underscore in `title` marks the letter that presses it together with Alt.
  package init(_ title: String, action: (@GTKLoop () -> Void)? = nil) {
    super.init(gtk_button_new_with_mnemonic(title))
    gtk_widget_set_valign(raw(), GTK_ALIGN_CENTER)
    named(title.filter { $0 != "_" })
    if let action { onClick(action) }
  }

  package init(icon: String, name: String, action: @escaping @GTKLoop () -> Void) {
    super.init(gtk_button_new_from_icon_name(icon))
    gtk_widget_set_valign(raw(), GTK_ALIGN_CENTER)
    gtk_widget_set_tooltip_text(raw(), name)
    styled("flat").named(name).onClick(action)
  }

  package func onClick(_ action: @escaping @GTKLoop () -> Void) { on("clicked", action) }
}

/// A switch that only asks: it stays where `isOn` put it.
package final class Switch: Widget {
  package var isOn: Bool = false { didSet { gtk_switch_set_active(raw(), isOn.gboolean) } }
  package var onAsk: @GTKLoop (_ turnOn: Bool) -> Void = { _ in }

  package init() {
    super.init(gtk_switch_new())
    gtk_widget_set_valign(raw(), GTK_ALIGN_CENTER)
    on("notify::active") { [weak self] in
      guard let self, gtk_switch_get_active(raw()) != isOn.gboolean else { return }
      GTKLoop.post { gtk_switch_set_active(self.raw(), self.isOn.gboolean) }
      onAsk(!isOn)
    }
  }
}

/// GTK keeps its text in locked memory, and wipes that when the buffer is freed.
package final class PasswordEntry: Widget {
  init(name: String) {
    super.init(gtk_password_entry_new())
    gtk_password_entry_set_show_peek_icon(raw(), 1)
    named(name)
  }

  var isEditable: Bool {
    get { gtk_editable_get_editable(raw()) != 0 }
    set { gtk_editable_set_editable(raw(), newValue.gboolean) }
  }

  /// Moves the text into a secret, with no `String` on the way.
  func take() -> Secret {
    defer { clear() }
    let text = gtk_editable_get_text(raw())
    return Secret(UnsafeRawBufferPointer(start: text, count: text.map(strlen) ?? 0))
  }

  var isEmpty: Bool { gtk_editable_get_text(raw())?.pointee ?? 0 == 0 }

  /// Deleting the text would wipe nothing, and would announce all of it on the accessibility bus.
  func clear() {
    let buffer = gtk_password_entry_buffer_new()
    defer { g_object_unref(buffer) }
    gtk_text_set_buffer(UnsafeMutablePointer(gtk_editable_get_delegate(raw())), buffer)
  }
}

package final class DropDown: Widget {
  package init(_ choices: [String], selected: Int = 0) {
    let list = gtk_string_list_new(nil)
    for choice in choices { gtk_string_list_append(list, choice) }
    super.init(gtk_drop_down_new(list, nil))
    gtk_drop_down_set_selected(raw(), guint(clamping: selected))
  }

  package var selected: Int { Int(gtk_drop_down_get_selected(raw())) }
}

/// A row of blocks that fill one by one.
package final class StageBar: Widget {
  package init() {
    super.init(gtk_level_bar_new())
    gtk_level_bar_set_mode(raw(), GTK_LEVEL_BAR_MODE_DISCRETE)
    for offset in ["low", "high", "full"] { gtk_level_bar_remove_offset_value(raw(), offset) }
  }

  package func fill(_ done: Int, of stages: Int) {
    // Some readers have dozens of stages, whose blocks would not fit.
    let blocks = min(max(stages, 1), 10)
    gtk_level_bar_set_max_value(raw(), Double(blocks))
    gtk_level_bar_set_value(raw(), Double(done * blocks / max(stages, 1)))
  }
}
