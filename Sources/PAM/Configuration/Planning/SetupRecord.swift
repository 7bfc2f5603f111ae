import FingerKeyCore
import FingerKeySettings

/// What setup changed, kept so that undoing it can put back the very same bytes.
enum SetupRecord {
  static let path: String = ServiceLocations.stateDirectory + "/setup-record"
  private static let heading: [UInt8] = Array("fingerkey setup record 1\n".utf8)

  /// After the heading come fields, each its length on a line and then its bytes. A change is seven fields: the path,
  /// then mode, link and content before, and the same after. No mode means no file.
  static func file(for changes: [Change]) -> FileImage {
    let fields = changes.flatMap { change in
      [Array(change.path.utf8)]
        + [change.before, change.after].flatMap { file -> [[UInt8]] in
          [Array((file.map { String($0.mode) } ?? "").utf8), Array((file?.link ?? "").utf8), file?.content ?? []]
        }
    }
    return FileImage(content: heading + fields.flatMap { Array("\($0.count)\n".utf8) + $0 }, mode: 0o600)
  }

  /// Nil if the record is damaged.
  static func changes(in file: FileImage) -> [Change]? {
    guard file.content.starts(with: heading) else { return nil }
    var rest = file.content.dropFirst(heading.count)
    var fields: [[UInt8]] = []
    while !rest.isEmpty {
      let digits = rest.prefix { $0 != UInt8(ascii: "\n") }
      guard let size = Int(text(digits)), size >= 0, size < rest.count - digits.count else { return nil }
      fields.append(Array(rest.dropFirst(digits.count + 1).prefix(size)))
      rest = rest.dropFirst(digits.count + 1 + size)
    }
    guard fields.count.isMultiple(of: 7) else { return nil }
    func entry(at index: Int) -> FileImage? {
      let link = fields[index + 1].isEmpty ? nil : text(fields[index + 1])
      return UInt32(text(fields[index])).map { FileImage(content: fields[index + 2], mode: $0, link: link) }
    }
    return stride(from: 0, to: fields.count, by: 7).map {
      Change(path: text(fields[$0]), before: entry(at: $0 + 1), after: entry(at: $0 + 4))
    }
  }

  private static func text(_ bytes: some Collection<UInt8>) -> String { String(decoding: bytes, as: UTF8.self) }
}
