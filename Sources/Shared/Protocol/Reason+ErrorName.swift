import FingerKeyCore

extension Reason {
  /// The bus error that carries this reason, such as `org.fingerkey.Error.NotEnabled`.
  package var errorName: String {
    let words = rawValue.split(separator: "-")
    let capitalized = words.map { word in word.prefix(1).uppercased() + word.dropFirst() }
    return ErrorName.prefix + capitalized.joined()
  }

  package init?(errorName: String) {
    guard let reason = Self.allCases.first(where: { $0.errorName == errorName }) else { return nil }
    self = reason
  }
}
