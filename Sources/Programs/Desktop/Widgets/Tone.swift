/// A colour that has a meaning.
package enum Tone: CaseIterable, Sendable {
  case quiet
  case accent
  case warning
  case error

  var style: StyleClass {
    switch self {
    case .quiet: .dimmed
    case .accent: .accent
    case .warning: .warning
    case .error: .error
    }
  }
}
