internal import CFingerKeyAdwaita
import FingerKeyCore
import FingerKeyMessages
import Glibc

/// A field for a password (`GtkPasswordEntry`).
/// GTK keeps the text in locked memory, and wipes that when the buffer is freed.
final class PasswordEntry: Widget {
  init(name: Message) {
    super.init(gtk_password_entry_new())
    gtk_password_entry_set_show_peek_icon(raw(), gTrue)
    withAccessibleName(name.text)
  }

  var isEditable: Bool {
    get { gtk_editable_get_editable(raw()) != gFalse }
    set { gtk_editable_set_editable(raw(), newValue.asGBoolean) }
  }

  var isEmpty: Bool {
    guard let text = gtk_editable_get_text(raw()) else {
      return true
    }
    return strlen(text) == 0
  }

  /// Moves the text into a secret and clears the field. The text is never copied into a `String`.
  func takePassword() -> Secret {
    defer { clear() }
    let text = gtk_editable_get_text(raw())
    let length = text.map(strlen) ?? 0
    return Secret(UnsafeRawBufferPointer(start: text, count: length))
  }

  /// Replaces the buffer. Deleting the text would wipe nothing, and would announce all of it on the
  /// accessibility bus.
  func clear() {
    let buffer = gtk_password_entry_buffer_new()
    defer { g_object_unref(buffer) }
    // SAFETY: the delegate of a GtkPasswordEntry is a GtkText.
    let textWidget = UnsafeMutablePointer<GtkText>(gtk_editable_get_delegate(raw()))
    gtk_text_set_buffer(textWidget, buffer)
  }
}
