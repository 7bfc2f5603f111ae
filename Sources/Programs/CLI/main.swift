import FingerKeySystem

InheritedSignals.remember()
Descriptor.reserveStandardNumbers()
forbidCoreDumps()
EventLoop.runMain { await Program.run() }
