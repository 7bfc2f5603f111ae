/// A user's prints on one reader.
package struct ReaderPrints: Sendable {
  package let reader: Reader
  package var fingers: [Finger] = []
  /// The names of prints that are not one of the ten fingers, such as one that Windows enrolled. They are safe to print.
  package var otherNames: [String] = []

  /// Creates an empty list.
  package init(reader: Reader) {
    self.reader = reader
  }

  /// Creates the list from the names that fprintd reported.
  init(reader: Reader, names: [String]) {
    self.reader = reader
    for name in names {
      if let finger = Finger(rawValue: name) {
        fingers.append(finger)
      } else {
        otherNames.append(FprintdBus.printableName(name))
      }
    }
    fingers.sort()
  }

  package var count: Int {
    fingers.count + otherNames.count
  }

  package var isEmpty: Bool { count == 0 }

  /// The names of the prints, as they are typed on a command line.
  package var shortNames: [String] {
    fingers.map(\.shortName) + otherNames
  }
}

extension [ReaderPrints] {
  /// The names of the prints on all readers, each once: the fingers in fprintd's order, and then the other names.
  package var shortNames: [String] {
    let fingers = Set(flatMap(\.fingers)).sorted()
    let otherNames = Set(flatMap(\.otherNames)).sorted()
    return fingers.map(\.shortName) + otherNames
  }
}
