extension Secret {
  /// In base64 with padding, without a copy that nothing would wipe.
  package var base64: Secret {
    let alphabet = Array("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/".utf8)
    return Secret(capacity: (count + 2) / 3 * 4) { text in
      withBytes { bytes in
        for group in 0..<text.count / 4 {
          let part = bytes.dropFirst(group * 3).prefix(3)
          let bits = part.reduce(0) { $0 << 8 | Int($1) } << (8 * (3 - part.count))
          for place in 0..<4 {
            text[group * 4 + place] = place > part.count ? UInt8(ascii: "=") : alphabet[bits >> (18 - 6 * place) & 63]
          }
        }
      }
      return text.count
    }
  }
}
