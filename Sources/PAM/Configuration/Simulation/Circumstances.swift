/// What the checks of a stack return during an imagined sign-in, as far as that is settled.
///
/// A stack is judged by running it in all circumstances. They start open, and are split only where a run depends on a
/// check. So a real stack has a few dozen of them, although each check has 30 possible results.
struct Circumstances {
  /// A run cannot go on until a check is narrowed to one of these groups of results.
  struct OpenCheck: Error {
    let name: String
    let groups: [ModuleResults]
  }

  /// A stack that needs more runs than this is not judged.
  static let maximumRuns: Int = 20_000

  private var resultsByCheck: [String: ModuleResults] = [:]

  func results(of check: String) -> ModuleResults {
    resultsByCheck[check] ?? Self.possibleResults(of: check)
  }

  func isSettled(_ check: String) -> Bool {
    resultsByCheck[check] != nil
  }

  func with(_ results: ModuleResults, for check: String) -> Circumstances {
    var changed = self
    changed.resultsByCheck[check] = results
    return changed
  }

  /// The same circumstances, except that one check returns any of the results that it does not return here.
  func reversing(_ check: String) -> Circumstances {
    with(Self.possibleResults(of: check).subtracting(results(of: check)), for: check)
  }

  /// Finds every way to settle these circumstances so that `condition` holds.
  ///
  /// - Returns: The circumstances, or nil if there are too many to try.
  func all(where condition: (Circumstances) throws(OpenCheck) -> Bool) -> [Circumstances]? {
    var found: [Circumstances] = []
    var pending = [self]
    for _ in 0..<Self.maximumRuns {
      guard let next = pending.popLast() else { return found }
      do {
        if try condition(next) { found.append(next) }
      } catch {
        pending += error.groups.map { next.with($0, for: error.name) }
      }
    }
    return nil
  }

  /// Whether `condition` can hold. If there are too many circumstances to try, the answer is `whenUnknown`.
  func allow(whenUnknown: Bool, _ condition: (Circumstances) throws(OpenCheck) -> Bool) -> Bool {
    guard let found = all(where: condition) else { return whenUnknown }
    return !found.isEmpty
  }

  private static func possibleResults(of check: String) -> ModuleResults {
    // pam_faillock returns `ignore` only for a user who does not exist.
    check.hasPrefix(PAMRule.faillock) ? ModuleResults.any.subtracting(.ignore) : .any
  }
}
