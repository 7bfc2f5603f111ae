import FingerKeyGuidedSetup
import FingerKeyMessages
import FingerKeySystem

InheritedSignals.remember()
Descriptor.reserveStandardNumbers()
forbidCoreDumps()
RootRequest(arguments: Array(CommandLine.arguments.dropFirst()))?.adoptLanguage()
Translation.useLocaleOfUser()
EventLoop.runMain { await Program.run() }
