import FingerKeyCore

/// The form of base64 that JWS and JWK use: the URL-safe alphabet, without padding.
enum Base64URL {
  static func encode(_ bytes: some Collection<UInt8>) -> String {
    let base64 = Secret(bytes).base64.revealText()
    var text = ""
    for character in base64 {
      switch character {
      case "=": continue
      case "+": text.append("-")
      case "/": text.append("_")
      default: text.append(character)
      }
    }
    return text
  }
}
