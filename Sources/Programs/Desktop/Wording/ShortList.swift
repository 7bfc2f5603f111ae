import FingerKeyMessages

/// Returns at most `maximumLines` lines. The last line of a longer list counts the rest.
func shortList(of items: [Message], maximumLines: Int) -> [String] {
  let lines = items.map(\.text)
  if lines.count <= maximumLines {
    return lines
  }
  let firstLines = Array(lines.prefix(maximumLines - 1))
  let rest = SettingsDialogMessage.moreRevocations(count: lines.count - firstLines.count)
  return firstLines + [rest.text]
}
