internal import CFingerKeyProcess
import FingerKeySystem

/// One process, held by a pidfd. Unlike a process id, it can never come to mean another process.
@EventLoop
struct LockerHandle {
  let descriptor: Descriptor

  init(descriptor: Descriptor) {
    self.descriptor = descriptor
  }

  /// Takes hold of a child whose status has not been collected yet.
  init(of child: ChildProcess) throws(Errno) {
    let number = pidfd_open(child.id, 0)
    guard number >= 0 else { throw Errno() }
    descriptor = Descriptor(number: number)
  }

  /// Sends a signal. It does nothing if the process has ended.
  func send(signal: CInt) {
    _ = pidfd_send_signal(descriptor.number, signal, nil, 0)
  }

  /// Returns when the process has ended.
  func waitForEnd() async {
    _ = await descriptor.waitForInput()
  }
}
