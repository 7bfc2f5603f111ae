internal import CFingerKeyAdwaita

/// A menu from which the user picks one text (`GtkDropDown`). The first one is selected at the start.
package final class DropDown: Widget {
  package init(choices: [String]) {
    let list = gtk_string_list_new(nil)
    for choice in choices {
      gtk_string_list_append(list, choice)
    }
    super.init(gtk_drop_down_new(list, nil))
    gtk_drop_down_set_selected(raw(), 0)
  }

  /// The position of the selected text. It is beyond the end of the list if nothing is selected.
  package var selectedIndex: Int {
    Int(gtk_drop_down_get_selected(raw()))
  }
}
