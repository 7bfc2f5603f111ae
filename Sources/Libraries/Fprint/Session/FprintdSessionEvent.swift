/// Something that a session has learned from fprintd, logind or the bus. Its sender has been checked.
enum SessionEvent {
  /// The reader with this object path sent a signal.
  case device(path: String, DeviceSignal)
  /// A reader was plugged in or removed.
  case readersChanged
  /// fprintd has exited, fprintd or polkitd is frozen, or the connection to the bus is lost.
  case stopped
  /// The machine is going to sleep or has woken.
  case sleepChanged
}
