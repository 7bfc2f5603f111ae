import FingerKeyCore
import FingerKeySystem

Descriptor.reserveStandardOnes()
forbidCoreDumps()
EventLoop.runMain { await Program.run() }
