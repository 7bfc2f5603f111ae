internal import CFingerKeyAdwaita

/// One reference to a `GtkWidget`. No text that is given to any widget here is read as markup.
@GTKLoop
package class Widget {
  nonisolated(unsafe) let object: gpointer?

  init(_ widget: UnsafeMutablePointer<GtkWidget>?) { object = g_object_ref_sink(widget) }

  deinit {
    // The last reference may go on any thread.
    nonisolated(unsafe) let object = object
    GTKLoop.post { g_object_unref(object) }
  }

  // SAFETY: each subclass asks only for types that its widget has. C declares some of them, and hides the others.
  func raw<Instance>() -> UnsafeMutablePointer<Instance>? { object?.assumingMemoryBound(to: Instance.self) }
  func raw() -> OpaquePointer? { OpaquePointer(object) }

  package var isVisible: Bool {
    get { gtk_widget_get_visible(raw()) != 0 }
    set { gtk_widget_set_visible(raw(), newValue.gboolean) }
  }

  package var isEnabled: Bool {
    get { gtk_widget_get_sensitive(raw()) != 0 }
    set { gtk_widget_set_sensitive(raw(), newValue.gboolean) }
  }

  package var isInWindow: Bool { gtk_widget_get_root(raw()) != nil }

  package func focus() { gtk_widget_grab_focus(raw()) }

  /// Adds libadwaita's style classes.
  @discardableResult
  package func styled(_ names: String...) -> Self {
    for name in names { gtk_widget_add_css_class(raw(), name) }
    return self
  }

  /// Colours it, in place of any earlier tone.
  package func setTone(_ tone: Tone) {
    for other in Tone.allCases { gtk_widget_remove_css_class(raw(), other.rawValue) }
    styled(tone.rawValue)
  }

  /// What a screen reader calls it.
  @discardableResult
  package func named(_ name: String) -> Self {
    // A relation would win over the name.
    gtk_accessible_reset_relation(raw(), GTK_ACCESSIBLE_RELATION_LABELLED_BY)
    setAccessible(GTK_ACCESSIBLE_PROPERTY_LABEL, name)
    return self
  }

  /// What a screen reader says after its name.
  package func describe(_ text: String) { setAccessible(GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text) }

  func on(_ signal: String, answer: Bool = false, _ body: @escaping @GTKLoop () -> Void) {
    if let object { connect(object, signal, answer: answer, body) }
  }

  func setMargins(_ size: CInt) {
    gtk_widget_set_margin_top(raw(), size)
    gtk_widget_set_margin_bottom(raw(), size)
    gtk_widget_set_margin_start(raw(), size)
    gtk_widget_set_margin_end(raw(), size)
  }

  private func setAccessible(_ property: GtkAccessibleProperty, _ text: String) {
    var (property, value) = (property, GValue())
    gtk_accessible_property_init_value(property, &value)
    g_value_set_string(&value, text)
    gtk_accessible_update_property_value(raw(), 1, &property, &value)
    g_value_unset(&value)
  }
}

/// A colour with a meaning. The raw value is libadwaita's style class.
package enum Tone: String, CaseIterable, Sendable {
  case quiet = "dim-label"
  case accent, warning, error
}

extension Bool {
  var gboolean: gboolean { self ? 1 : 0 }
}
