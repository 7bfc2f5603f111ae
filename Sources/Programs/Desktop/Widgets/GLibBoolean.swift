internal import CFingerKeyAdwaita

/// GLib's `TRUE`, which Swift does not import.
let gTrue: gboolean = 1
/// GLib's `FALSE`, which Swift does not import.
let gFalse: gboolean = 0

extension Bool {
  var asGBoolean: gboolean {
    self ? gTrue : gFalse
  }
}
