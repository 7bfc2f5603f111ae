import FingerKeySystem

Descriptor.reserveStandardNumbers()
forbidCoreDumps()
EventLoop.runMain { await Program.run() }
