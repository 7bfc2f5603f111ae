internal import CFingerKeyAdwaita
import FingerKeyMessages

/// A program's main window, which is a scrolling page of groups. Closing it ends the program.
package final class PageWindow: TopLevelWindow {
  private static let defaultWidth: CInt = 600
  private static let defaultHeight: CInt = 700

  package init(title: Message, groups: [RowGroup]) {
    super.init(title: title.text)
    let page = Widget(adw_preferences_page_new())
    for group in groups {
      adw_preferences_page_add(page.raw(), group.raw())
    }
    gtk_widget_set_vexpand(page.raw(), gTrue)
    let headerBar = Widget(adw_header_bar_new())
    let content = Box(column: [headerBar, page], spacing: 0)
    adw_window_set_content(raw(), content.raw())
    gtk_window_set_default_size(raw(), Self.defaultWidth, Self.defaultHeight)

    // SAFETY: the default application is the AdwApplication of `DesktopApplication.run`.
    let application = gpointer(g_application_get_default())
    gtk_window_set_application(raw(), application?.assumingMemoryBound(to: GtkApplication.self))
    addCloseShortcut("<Control>w|<Control>q")
  }

  /// Calls `body` whenever the window gets the keyboard focus.
  package func onFocus(_ body: @escaping @GTKLoop () -> Void) {
    onSignal("notify::is-active") { [unowned self] in
      if gtk_window_is_active(raw()) != gFalse {
        body()
      }
    }
  }
}
