import CFingerKeyPAMModule

// Each of these methods returns false if sd-bus refuses the value, as it does for text that is not UTF-8.
extension ModuleBusMessage {
  func append(_ argument: ModuleBusArgument) -> Bool {
    switch argument {
    case .text(let text): append(text: text)
    case .number(let number): append(number, as: ModuleBusType.number)
    case .secret(let secret): append(secret: secret)
    case .options(let options): append(options: options)
    }
  }

  private func append(text: Bytes) -> Bool {
    let status = sd_bus_message_append_basic(raw, ModuleBusType.text, text.cString)
    return status >= 0
  }

  private func append(_ number: UInt32, as type: CChar) -> Bool {
    // SAFETY: sd-bus reads four bytes for a flag, as it does for a number.
    var value = number
    let status = sd_bus_message_append_basic(raw, type, &value)
    return status >= 0
  }

  private func append(secret: UnsafeRawBufferPointer) -> Bool {
    // When sd-bus frees a message that is marked as sensitive, it wipes that message.
    guard sd_bus_message_sensitive(raw) >= 0 else { return false }
    let status = sd_bus_message_append_array(
      raw,
      ModuleBusType.byte,
      secret.baseAddress,
      secret.count)
    return status >= 0
  }

  private func append(options: [BusOption]) -> Bool {
    guard open(ModuleBusType.array, holding: ModuleBusType.dictionaryContents) else {
      return false
    }
    for option in options {
      guard append(option: option) else { return false }
    }
    return closeContainer()
  }

  private func append(option: BusOption) -> Bool {
    guard open(ModuleBusType.dictionaryEntry, holding: ModuleBusType.entryContents) else {
      return false
    }
    let key = Bytes(option.key.rawValue.utf8)
    guard append(text: key) else { return false }
    guard appendVariant(of: option) else { return false }
    return closeContainer()
  }

  private func appendVariant(of option: BusOption) -> Bool {
    switch option {
    case .text(_, let text):
      guard openVariant(holding: ModuleBusType.text) else { return false }
      guard append(text: text) else { return false }
    case .flag(_, let flag):
      let number: UInt32 = flag ? 1 : 0
      guard openVariant(holding: ModuleBusType.flag) else { return false }
      guard append(number, as: ModuleBusType.flag) else { return false }
    case .number(_, let number):
      guard openVariant(holding: ModuleBusType.number) else { return false }
      guard append(number, as: ModuleBusType.number) else { return false }
    }
    return closeContainer()
  }

  private func openVariant(holding type: CChar) -> Bool {
    open(ModuleBusType.variant, holding: ModuleBusType.signature(of: type))
  }

  private func open(_ container: CChar, holding signature: UnsafePointer<CChar>) -> Bool {
    sd_bus_message_open_container(raw, container, signature) >= 0
  }

  private func closeContainer() -> Bool {
    sd_bus_message_close_container(raw) >= 0
  }
}
