import FingerKeyMessages

/// Names a program, together with the one that has run it if that is known and is another.
func programText(_ program: String, startedBy starter: String?) -> String {
  guard let starter, starter != program else {
    return program
  }
  return ActivityMessage.programRunBy(program: program, starter: starter).text
}
