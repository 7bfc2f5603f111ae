/// Why a file could not be generated. These texts are for developers, so they are not in the message catalogue.
enum GeneratorError: Error, CustomStringConvertible {
  case missingMarker(String)
  case missingEntry(key: String)

  var description: String {
    switch self {
    case .missingMarker(let line):
      "This marker line is missing: \(line)"
    case .missingEntry(let key):
      "There is no entry for `\(key)` between the markers; add one, and this tool fills in its list."
    }
  }
}
