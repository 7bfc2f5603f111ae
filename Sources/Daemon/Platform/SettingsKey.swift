import FingerKeyMessages

/// One setting: its name, the values that it accepts, and where its value is stored.
package struct SettingsKey: Sendable {
  package let name: String
  /// Parses a value and stores it. It returns false if the text is not valid for this setting.
  let store: @Sendable (String, inout Settings) -> Bool
  private let errorMessage: InvalidValueMessage

  /// Describes a setting whose value is stored in a property of `Settings`.
  init<Value>(
    _ name: String,
    _ property: WritableKeyPath<Settings, Value> & Sendable,
    _ format: SettingFormat<Value>
  ) {
    self.name = name
    errorMessage = format.errorMessage
    store = { text, settings in
      guard let value = format.parse(text) else { return false }
      settings[keyPath: property] = value
      return true
    }
  }

  /// Describes a setting whose value is checked, but not stored.
  init<Value>(
    _ name: String,
    onlyChecking format: SettingFormat<Value>
  ) {
    self.name = name
    errorMessage = format.errorMessage
    store = { text, _ in
      format.parse(text) != nil
    }
  }

  func invalidValueError(onLine number: Int) -> SettingsError {
    SettingsError(detail: errorMessage(number, name))
  }
}
