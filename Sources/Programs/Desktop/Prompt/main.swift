import FingerKeyWidgets
import Glibc

// One small window is not worth a GPU context that is held for the whole session.
setenv("GSK_RENDERER", "cairo", 0)

Application.run(id: "org.fingerkey.Prompt", name: "Fingerprint", isResident: true) {
  SystemPrompt().start()
  return {}
}
