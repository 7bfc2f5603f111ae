extension CInt {
  /// A Boolean as sd-bus takes it.
  init(flag: Bool) {
    self = flag ? 1 : 0
  }
}
