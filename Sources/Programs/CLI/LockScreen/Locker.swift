import Glibc

/// The lockers that can be unlocked from outside. The raw value is the name of the program and of its PAM service.
enum Locker: String, CaseIterable, Sendable {
  case swaylock
  case hyprlock
  case gtklock
  case i3lock

  /// Finds the locker by the file name of `program`.
  init?(program: String) {
    guard let name = program.split(separator: "/").last else { return nil }
    self.init(rawValue: String(name))
  }

  var unlockSignal: CInt {
    switch self {
    case .swaylock, .hyprlock: SIGUSR1
    // gtklock unlocks and exits. i3lock is simply ended, and the X server removes its window.
    case .gtklock, .i3lock: SIGTERM
    }
  }

  /// The letters of the short options that take no value.
  var flagLetters: String {
    switch self {
    case .swaylock: "deFfhkKLlnrtuv"
    case .hyprlock: "hqvV"
    case .gtklock: "dfhHSv"
    case .i3lock: "bdefhkntuv"
    }
  }

  /// The letters of the short options that take a value.
  var valueLetters: String {
    switch self {
    case .swaylock: "cCiRs"
    case .hyprlock: "c"
    case .gtklock: "bcDgLmMstTUx"
    case .i3lock: "ciIp"
    }
  }
}
