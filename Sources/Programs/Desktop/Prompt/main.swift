import FingerKeyWidgets

// One small window is not worth a GPU context that is held for the whole session.
DesktopApplication.preferSoftwareRendering()

DesktopApplication.run(id: "org.fingerkey.Prompt", isResident: true) {
  SystemPrompt().start()
  // Launching the program again does nothing.
  return {}
}
