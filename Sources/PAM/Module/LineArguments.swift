/// What the words after the module's name say about one of its lines.
struct LineArguments {
  /// The line stands below the password modules, and reports the password.
  let isAfterPassword: Bool
  /// The finger line reports the password itself, because a correct one ends the stack above any line below.
  let reportsPassword: Bool
  /// The line only repeats the finger line's result. So one match can count as a success, and also make a jump.
  let isIfMatched: Bool
  /// The line in the `password` stack stands above the modules that change the password.
  let isBeforeChange: Bool

  init(_ arguments: ModuleArguments?, count: Int32) {
    var words: [Bytes] = []
    if let arguments, count > 0 {
      words = UnsafeBufferPointer(start: arguments, count: Int(count)).map { Bytes(cString: $0) }
    }
    isAfterPassword = words.contains { $0.equals("after-password") }
    reportsPassword = words.contains { $0.equals("report-password") }
    isIfMatched = words.contains { $0.equals("if-matched") }
    isBeforeChange = words.contains { $0.equals("before-change") }
  }
}
