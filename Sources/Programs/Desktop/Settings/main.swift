import FingerKeyWidgets
import FingerKeyWording

DesktopApplication.run(id: "org.fingerkey.Settings", options: SettingsOption.allCases.map(\.rawValue)) {
  let settings = SettingsWindow()
  return { optionName in
    settings.present()
    if let option = optionName.flatMap(SettingsOption.init(rawValue:)) {
      settings.offer(option)
    }
  }
}
