/// The identities of the sentences of one of the service's texts.
struct ServiceSentences {
  private let sentences: [BusDetails]

  init(_ sentences: [BusDetails] = []) {
    self.sentences = sentences
  }

  /// The text in the host's language. It stays as it is unless these sentences give exactly that text.
  func translate(_ english: Bytes) -> Bytes {
    guard render(with: { $0.text(.template) }) == english else { return english }
    return render(with: Self.translatedTemplate)
  }

  private func render(with findTemplate: (BusDetails) -> Bytes?) -> Bytes {
    var text: Bytes = []
    for sentence in sentences {
      if !text.isEmpty { text.append(UInt8(ascii: " ")) }
      let template = findTemplate(sentence) ?? []
      text += template.replacing(placeholders: Self.placeholders(of: sentence))
    }
    return text
  }

  private static func translatedTemplate(of sentence: BusDetails) -> Bytes? {
    guard let id = sentence.text(.id), let template = sentence.text(.template) else { return nil }
    guard let singular = sentence.text(.singular) else {
      return HostLanguage.template(id: id, english: template) ?? template
    }
    let digits = sentence.dictionaries(.arguments).first?.text(.count) ?? []
    return HostLanguage.template(id: id, english: singular, count: UInt32(decimal: digits[...])) ?? template
  }

  private static func placeholders(of sentence: BusDetails) -> [(name: Bytes, value: Bytes)] {
    let arguments = sentence.dictionaries(.arguments).first?.texts ?? []
    return arguments.map { argument in
      var name = Bytes("{".utf8)
      name += argument.key
      name += "}".utf8
      return (name: name, value: argument.text)
    }
  }
}

extension BusDetails {
  /// The text under `key`, in the host's language.
  func translatedText(_ key: ResultKey, sentences sentencesKey: ResultKey) -> Bytes? {
    text(key).map(ServiceSentences(dictionaries(sentencesKey)).translate)
  }
}
