internal import CFingerKeyAdwaita

/// One reference to a `GtkWidget`. No text that is given to a widget of this module is read as markup.
@GTKLoop
package class Widget {
  nonisolated(unsafe) let object: gpointer?

  init(_ widget: UnsafeMutablePointer<GtkWidget>?) {
    object = g_object_ref_sink(widget)
  }

  deinit {
    // The last reference may be released on any thread, but GTK may only be called on the loop.
    nonisolated(unsafe) let object = object
    GTKLoop.post { g_object_unref(object) }
  }

  /// The widget as a pointer to a type that the C headers declare.
  func raw<Instance>() -> UnsafeMutablePointer<Instance>? {
    // SAFETY: each subclass asks only for types that its widget has.
    object?.assumingMemoryBound(to: Instance.self)
  }

  /// The widget as a pointer to a type that the C headers hide.
  func raw() -> OpaquePointer? {
    OpaquePointer(object)
  }

  package var isVisible: Bool {
    get { gtk_widget_get_visible(raw()) != gFalse }
    set { gtk_widget_set_visible(raw(), newValue.asGBoolean) }
  }

  package var isEnabled: Bool {
    get { gtk_widget_get_sensitive(raw()) != gFalse }
    set { gtk_widget_set_sensitive(raw(), newValue.asGBoolean) }
  }

  package var isInWindow: Bool {
    gtk_widget_get_root(raw()) != nil
  }

  package func focus() {
    gtk_widget_grab_focus(raw())
  }

  /// Adds style classes to the widget, and returns it.
  @discardableResult
  package func styled(_ styles: StyleClass...) -> Self {
    for style in styles {
      gtk_widget_add_css_class(raw(), style.rawValue)
    }
    return self
  }

  /// Sets the colour, in place of any earlier tone.
  package func setTone(_ tone: Tone) {
    for other in Tone.allCases {
      gtk_widget_remove_css_class(raw(), other.style.rawValue)
    }
    styled(tone.style)
  }

  /// Sets the name that a screen reader says, and returns the widget.
  @discardableResult
  package func withAccessibleName(_ name: String) -> Self {
    // This relation would take precedence over the name.
    gtk_accessible_reset_relation(raw(), GTK_ACCESSIBLE_RELATION_LABELLED_BY)
    setAccessibleProperty(GTK_ACCESSIBLE_PROPERTY_LABEL, to: name)
    return self
  }

  /// Sets what a screen reader says after the name.
  func setAccessibleDescription(_ text: String) {
    setAccessibleProperty(GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, to: text)
  }

  /// Calls `body` at each emission of `signal`. With `stopsSignal`, GTK's own handler does not run.
  func onSignal(
    _ signal: String,
    stopsSignal: Bool = false,
    _ body: @escaping @GTKLoop () -> Void
  ) {
    guard let object else { return }
    GLibCallback.connect(to: signal, of: object, stopsSignal: stopsSignal, body)
  }

  func setMargins(_ size: CInt) {
    gtk_widget_set_margin_top(raw(), size)
    gtk_widget_set_margin_bottom(raw(), size)
    gtk_widget_set_margin_start(raw(), size)
    gtk_widget_set_margin_end(raw(), size)
  }

  private func setAccessibleProperty(_ property: GtkAccessibleProperty, to text: String) {
    var property = property
    var value = GValue()
    gtk_accessible_property_init_value(property, &value)
    g_value_set_string(&value, text)
    let propertyCount: CInt = 1
    gtk_accessible_update_property_value(raw(), propertyCount, &property, &value)
    g_value_unset(&value)
  }
}
