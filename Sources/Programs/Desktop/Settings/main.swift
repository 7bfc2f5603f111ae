import FingerKeyWidgets

Application.run(id: "org.fingerkey.Settings", name: "Fingerprint") {
  let settings = SettingsWindow()
  return { settings.present() }
}
