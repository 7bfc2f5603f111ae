import FingerKeyCore
import FingerKeyDBus

extension BusDictionary {
  /// An entry of a result, or of an event's details. Assigning nil leaves the key out.
  package subscript(key: ResultKey) -> BusValue? {
    get { self[key.rawValue] }
    set { self[key.rawValue] = newValue }
  }

  /// An entry of a call's options. Assigning nil leaves the option out.
  package subscript(option option: MethodOption) -> BusValue? {
    get { self[option.rawValue] }
    set { self[option.rawValue] = newValue }
  }

  /// The kind of credential that an event is about. Released callers know only three values of `kind`, so any other
  /// stands under its own key.
  var kindName: String? {
    get { self[.kind]?.string ?? self[.credentialKind]?.string }
    set {
      guard let newValue else { return }
      let isReleased = CredentialKind(rawValue: newValue) != nil
      self[isReleased ? .kind : .credentialKind] = .string(newValue)
    }
  }

  /// The enum case that the text under `key` names, or nil if this version does not know that name.
  func named<Case: RawRepresentable<String>>(_ key: ResultKey) -> Case? {
    guard let name = self[key]?.string else { return nil }
    return Case(rawValue: name)
  }
}

extension BusValue {
  /// An enum case, which travels as its raw value.
  package static func name(_ value: some RawRepresentable<String>) -> BusValue {
    .string(value.rawValue)
  }
}
