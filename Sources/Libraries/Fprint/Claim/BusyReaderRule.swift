/// What a claim does if another program holds every reader.
package enum BusyReaderRule: Sendable {
  /// Wait up to 5 s for a holder that seems to be finishing.
  case wait
  /// Wait only for a finger to lift. The holder may be waiting at a polkit prompt, and the caller may be that prompt.
  case waitOnlyForLift
  /// Do not wait. This is for a caller that tries again by itself.
  case fail
}
