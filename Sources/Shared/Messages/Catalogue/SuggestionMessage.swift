/// What the command adds when nothing is stored under a name, but something is under a similar one.
package enum SuggestionMessage {
  package static func similarName(name: String) -> Message {
    Message(
      "suggestion.similar-name",
      "Did you mean `{name}`?",
      ["name": name])
  }
}
