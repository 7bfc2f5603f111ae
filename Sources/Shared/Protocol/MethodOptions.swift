import FingerKeyCore
import FingerKeyDBus

extension MethodOption {
  package static let forTouch: [MethodOption] = [.user, .timeout, .attempts, .reader, .reason]

  package func check(_ value: BusValue) throws(Refusal) {
    switch self {
    case .readers, .prompts, .refresh, .canShow, .passwordChosen, .requireHardware, .allowPassword, .declined,
      .checkTPM:
      guard value.bool != nil else { throw wrong("a boolean") }
    case .timeout, .attempts, .limit, .lifetime, .peerUID, .peerPID:
      let least = [.lifetime, .peerUID, .peerPID].contains(self) ? 0 : 1
      guard let number = value.integer, (least...Int(UInt32.max)).contains(number) else {
        throw wrong("a whole number from \(least) up")
      }
    case .context:
      guard let text = value.string else { throw wrong("a string") }
      guard text.utf8.count <= Limits.context else {
        throw Refusal(.tooLarge, "The context is larger than 16 KiB; store less in it.")
      }
    case .challenge:
      guard let text = value.string, !text.isEmpty else { throw wrong("a string that is not empty") }
      guard text.utf8.count <= Limits.challenge else {
        throw Refusal(.tooLarge, "The challenge is larger than 4 KiB; send a shorter one.")
      }
    case .action:
      guard value.string.flatMap(KeyAction.init) != nil else { throw wrong("register, sign-in or revoke") }
    case .password:
      guard let bytes = value.bytes, !bytes.isEmpty else { throw wrong("an array of at least one byte") }
      guard bytes.count <= Limits.password else { throw Refusal(.tooLarge, "The password is too long; check it.") }
    case .lastAccount, .user, .reader, .reason, .service, .terminal, .enrollment, .account, .remoteHost:
      guard let text = value.string else { throw wrong("a string") }
      try text.checkAsLabel(.option(rawValue))
    }
  }

  private func wrong(_ expected: String) -> Refusal {
    Refusal(.invalid, "`\(rawValue)` must be \(expected); correct the call.")
  }
}

/// A call's options, each of a known key, the right type and within its limit.
package struct MethodOptions: Sendable {
  private var values: [MethodOption: BusValue] = [:]

  /// An unknown key is refused, not skipped: it may ask for a protection that this version lacks.
  package init(_ given: BusDictionary, allowed: [MethodOption]) throws(Refusal) {
    for (name, value) in given {
      guard let option = MethodOption(rawValue: name), allowed.contains(option) else {
        let advice = name.nearest(in: allowed.map(\.rawValue)).map { "the nearest is `\($0)`" } ?? "leave it out"
        throw Refusal(.invalid, "This method has no option `\(name.prefix(40))`; \(advice).")
      }
      try option.check(value)
      values[option] = value
    }
  }

  package func text(_ option: MethodOption) -> String? { values[option]?.string }
  package func number(_ option: MethodOption) -> Int? { values[option]?.integer }
  package func bytes(_ option: MethodOption) -> Secret? { values[option]?.bytes }
  package func flag(_ option: MethodOption) -> Bool? { values[option]?.bool }
}
