internal import CFingerKeyAdwaita
import FingerKeyMessages

/// A button with a title or an icon (`GtkButton`).
package final class Button: Widget {
  /// An underscore in `title` marks the letter that presses the button together with Alt.
  package init(_ title: Message, action: (@GTKLoop () -> Void)? = nil) {
    let text = title.text
    super.init(gtk_button_new_with_mnemonic(text))
    gtk_widget_set_valign(raw(), GTK_ALIGN_CENTER)
    withAccessibleName(text.filter { $0 != "_" })
    if let action {
      onClick(action)
    }
  }

  /// Creates a button that shows only an icon. `name` is its tooltip, and its name for screen readers.
  package init(icon: String, name: Message, action: @escaping @GTKLoop () -> Void) {
    super.init(gtk_button_new_from_icon_name(icon))
    gtk_widget_set_valign(raw(), GTK_ALIGN_CENTER)
    gtk_widget_set_tooltip_text(raw(), name.text)
    styled(.flat)
    withAccessibleName(name.text)
    onClick(action)
  }

  package func onClick(_ action: @escaping @GTKLoop () -> Void) {
    onSignal("clicked", action)
  }
}
