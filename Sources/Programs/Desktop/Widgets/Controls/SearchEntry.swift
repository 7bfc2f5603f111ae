internal import CFingerKeyAdwaita
import FingerKeyMessages

/// A field for the text to search for (`GtkSearchEntry`).
package final class SearchEntry: Widget {
  package init(name: Message) {
    super.init(gtk_search_entry_new())
    gtk_widget_set_valign(raw(), GTK_ALIGN_CENTER)
    withAccessibleName(name.text)
  }

  package var text: String {
    gtk_editable_get_text(raw()).map { String(cString: $0) } ?? ""
  }

  /// Calls `body` shortly after the user has changed the text.
  package func onChange(_ body: @escaping @GTKLoop () -> Void) {
    onSignal("search-changed", body)
  }
}
