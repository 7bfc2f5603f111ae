/// What a command line asks for.
package enum ParseResult: Equatable, Sendable {
  /// Help on one command or on a group such as `token`. With no words, it is help on everything.
  case help(words: [String])
  case version
  case run(Invocation)
}
