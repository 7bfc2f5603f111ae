internal import CFingerKeyAdwaita

/// A switch that the user cannot move directly (`GtkSwitch`). A click calls `onRequest`, and only `isOn` moves it.
package final class Switch: Widget {
  package var isOn: Bool = false {
    didSet { showState() }
  }

  package var onRequest: @GTKLoop (_ turnOn: Bool) -> Void = { _ in }

  package init() {
    super.init(gtk_switch_new())
    gtk_widget_set_valign(raw(), GTK_ALIGN_CENTER)
    onSignal("notify::active") { [weak self] in
      self?.handleMove()
    }
  }

  private func showState() {
    gtk_switch_set_active(raw(), isOn.asGBoolean)
  }

  private func handleMove() {
    let wasMovedByUser = gtk_switch_get_active(raw()) != isOn.asGBoolean
    guard wasMovedByUser else { return }
    // Move it back once GTK has finished with this signal.
    GTKLoop.post { self.showState() }
    onRequest(!isOn)
  }
}
