import FingerKeyCore
import SystemdBus

Descriptor.reserveStandardOnes()
forbidCoreDumps()
EventLoop.runMain { await Program.run() }
