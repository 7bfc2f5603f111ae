import FingerKeyDesktopPrompt
import FingerKeyDesktopSettings

// Both desktop programs are this one file, so that the Swift runtime is installed only once for them.
let programName = CommandLine.arguments.first?.split(separator: "/").last
if programName == "fingerkey-prompt" {
  PromptProgram.run()
} else {
  SettingsProgram.run()
}
