import CFingerKeyPAMModule

// Each of these methods moves past the argument that it reads.
extension ModuleBusMessage {
  func readText() -> Bytes? {
    var text: UnsafePointer<CChar>?
    let status = sd_bus_message_read_basic(raw, ModuleBusType.text, &text)
    guard status > 0 else { return nil }
    return Bytes(cString: text)
  }

  /// Reads an `a{sv}`. It skips every entry of a type that `BusDetailValue` does not have.
  func readDetails() -> BusDetails {
    readDictionary() ?? BusDetails()
  }

  /// sd-bus limits how deeply containers nest, which bounds this recursion.
  private func readDictionary() -> BusDetails? {
    guard enter(ModuleBusType.array, holding: ModuleBusType.dictionaryContents) else { return nil }
    defer { sd_bus_message_exit_container(raw) }

    var details = BusDetails()
    while enter(ModuleBusType.dictionaryEntry, holding: ModuleBusType.entryContents) {
      guard let key = readText() else { break }
      if let value = readVariant() {
        details.add(value, for: key)
      }
      guard sd_bus_message_exit_container(raw) >= 0 else { break }
    }
    return details
  }

  private func readVariant() -> BusDetailValue? {
    var contents: UnsafePointer<CChar>?
    let status = sd_bus_message_peek_type(raw, nil, &contents)
    guard status > 0, let contents else { return nil }

    let signature = Bytes(cString: contents)
    if signature.equals(ModuleBusType.dictionary) { return readVariantWithDictionary() }
    if signature.equals(ModuleBusType.dictionaries) { return readVariantWithDictionaries() }

    let type = contents.pointee
    switch type {
    case ModuleBusType.text, ModuleBusType.number, ModuleBusType.flag:
      return readVariant(holding: type)
    default:
      sd_bus_message_skip(raw, ModuleBusType.signature(of: ModuleBusType.variant))
      return nil
    }
  }

  private func readVariant(holding type: CChar) -> BusDetailValue? {
    let signature = ModuleBusType.signature(of: type)
    guard enter(ModuleBusType.variant, holding: signature) else { return nil }
    defer { sd_bus_message_exit_container(raw) }

    if type == ModuleBusType.text {
      guard let text = readText() else { return nil }
      return .text(text)
    }
    // SAFETY: sd-bus writes four bytes for a flag, as it does for a number.
    var number: UInt32 = 0
    guard sd_bus_message_read_basic(raw, type, &number) > 0 else { return nil }
    return .number(number)
  }

  private func readVariantWithDictionary() -> BusDetailValue? {
    guard enter(ModuleBusType.variant, holding: ModuleBusType.dictionary) else { return nil }
    defer { sd_bus_message_exit_container(raw) }
    return .dictionaries([readDetails()])
  }

  private func readVariantWithDictionaries() -> BusDetailValue? {
    guard enter(ModuleBusType.variant, holding: ModuleBusType.dictionaries) else { return nil }
    defer { sd_bus_message_exit_container(raw) }
    guard enter(ModuleBusType.array, holding: ModuleBusType.dictionary) else { return nil }
    defer { sd_bus_message_exit_container(raw) }

    var dictionaries: [BusDetails] = []
    while let dictionary = readDictionary() {
      dictionaries.append(dictionary)
    }
    return .dictionaries(dictionaries)
  }

  private func enter(_ container: CChar, holding signature: UnsafePointer<CChar>) -> Bool {
    sd_bus_message_enter_container(raw, container, signature) > 0
  }
}
