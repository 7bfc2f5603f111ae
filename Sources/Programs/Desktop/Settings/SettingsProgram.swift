import FingerKeyWidgets
import FingerKeyWording

/// `fingerkey-settings`, the settings window.
package enum SettingsProgram {
  package static func run() -> Never {
    DesktopApplication.run(id: "org.fingerkey.Settings", options: SettingsOption.allCases.map(\.rawValue)) {
      let settings = SettingsWindow()
      return { optionName in
        settings.present()
        if let option = optionName.flatMap(SettingsOption.init(rawValue:)) {
          settings.offer(option)
        }
      }
    }
  }
}
