import FingerKeyWidgets

DesktopApplication.run(id: "org.fingerkey.Settings") {
  let settings = SettingsWindow()
  return { settings.present() }
}
