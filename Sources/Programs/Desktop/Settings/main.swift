import FingerKeyWidgets

DesktopApplication.run(id: "org.fingerkey.Settings", option: "turn-on") {
  let settings = SettingsWindow()
  return { hasOption in
    settings.present()
    if hasOption {
      settings.offerToTurnOn()
    }
  }
}
