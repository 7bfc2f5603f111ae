import FingerKeyMessages
import Fprint

extension Diagnostics {
  /// From fprintd to the user's prints. A check whose ground is missing says nothing, so each cause is named once.
  var readerFindings: [Finding] {
    switch readers {
    case .failure(let error): return [fprintdFault(error)]
    case .success(let states):
      if let fault = states.compactMap(\.fault).first(where: { $0.frozen != nil }) { return [fprintdFault(fault)] }
      let fprintd: Finding =
        isOpenFprintd
        ? .problem(
          "open-fprintd", "open-fprintd stands in for fprintd. It lets any program report a match, so it is refused.",
          fix: "Install fprintd in its place if libfprint drives your reader. Otherwise, use your password.")
        : .ok("fprintd", "fprintd answers.")
      return [fprintd] + (states.isEmpty ? missingReader : findings(on: states))
    }
  }

  private func fprintdFault(_ error: FprintError) -> Finding {
    if error.frozen == .fprintd {
      return .problem(
        "fprintd-frozen", "fprintd is running but does not answer.", fix: "Run `sudo systemctl restart fprintd`.")
    }
    if error.frozen == .polkitd {
      return .problem(
        "polkit-frozen", "polkitd is running but does not answer.", fix: "Run `sudo systemctl restart polkit`.")
    }
    if error.kind == .unavailable, !isFprintdInstalled {
      return .problem("no-fprintd", "fprintd is not installed.", fix: "Install it: `sudo apt install fprintd`.")
    }
    if error.kind == .untrusted {
      return .problem(
        "fprintd-untrusted", "The program that answers as fprintd does not run as root.",
        fix: "`busctl status net.reactivated.Fprint` names it. Remove it, and install your distribution's fprintd.")
    }
    return .problem(
      "fprintd-down", "fprintd does not start, or does not answer.",
      fix: "See `systemctl status fprintd`; unmask it if it is masked, then `sudo systemctl restart fprintd`.")
  }

  private var missingReader: [Finding] {
    let candidates = usbDevices.filter(\.looksLikeReader)
    guard !candidates.isEmpty else {
      let fix = "Plug one in, or turn it on in the firmware settings. A built-in SPI reader shows only with a driver."
      return [.problem("no-reader", "fprintd has no reader, and no USB device looks like one.", fix: fix)]
    }
    return candidates.map { device in
      let name = device.name.isEmpty ? "" : " (\(device.name))"
      return .problem(
        "no-driver",
        "USB device \(device.id)\(name) looks like a fingerprint reader, but fprintd has no driver for it.",
        fix: "Look for \(device.id) at https://fprint.freedesktop.org/supported-devices.html; "
          + "a newer libfprint or the laptop maker's driver may have it.")
    }
  }

  private func findings(on states: [ReaderState]) -> [Finding] {
    if states.contains(where: { $0.fault?.kind == .permissionDenied }) {
      return states.map { .ok("reader", "Found the reader \($0.name).") } + [
        .problem(
          "no-permission", "polkit does not let this session use the reader for \(user.printable).",
          fix: "Run this as yourself at the machine, not over ssh. If you did, see `systemctl status polkit` "
            + "and the rules in /etc/polkit-1/rules.d.")
      ]
    }
    let otherNames = Set(states.flatMap(\.otherNames)).sorted()
    let names = Set(states.flatMap(\.fingers)).sorted().map(\.shortName) + otherNames
    let fingers = names.joined(separator: ", ")
    let hasWorkingReader = states.contains { $0.fault == nil && !$0.fingers.isEmpty }
    var found = states.map { Self.finding(on: $0, level: hasWorkingReader ? .warning : .problem) }
    found += otherNames.map {
      .warning(
        "unknown-print", "The print \($0) is none of the ten fingers, so the service cannot tell whose it is.",
        fix: "Run `fingerkey delete --all`, then `fingerkey enroll`.")
    }
    if !fingers.isEmpty {
      found.append(.ok("enrolled", "\(user.printable) has enrolled: \(fingers)."))
    } else if user != "root" {
      found.append(
        .problem("not-enrolled", "\(user.printable) has no finger enrolled.", fix: "Run `fingerkey enroll`."))
    }
    return found
  }

  /// `level` is that of a fault, which is only a warning while sign-in can go on to another reader.
  private static func finding(on reader: ReaderState, level: Finding.Level) -> Finding {
    switch reader.fault?.kind {
    case nil: .ok("reader", "The reader \(reader.name) is ready.")
    case .busy:
      Finding(
        level: level, code: "reader-busy", message: "Another program is using the reader \(reader.name).",
        fix: "Close its fingerprint prompt. If you find none, run `sudo systemctl restart fprintd`.")
    default:
      Finding(
        level: level, code: "reader-wedged",
        message: "The reader \(reader.name) does not open. That can follow a sleep during a scan.",
        fix: "Run `sudo systemctl restart fprintd`. If it stays so, plug it in again or power the machine off and on.")
    }
  }
}
