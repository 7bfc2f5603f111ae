import FingerKeySettings

/// The file that records what setup changed, so that an undo can put back exactly the same bytes.
///
/// The format is released, and must not change. A heading is followed by fields. Each field is its length on a line,
/// and then its bytes. A change has seven fields: the path, then the mode, the link and the content of the old file,
/// then the same three for the new file. An empty mode means that there is no file.
enum SetupRecord {
  private typealias RecordField = [UInt8]

  static let path: String = ServiceLocations.stateDirectory + "/setup-record"

  private static let heading: [UInt8] = Array("fingerkey setup record 1\n".utf8)
  private static let fieldsPerChange: Int = 7

  // MARK: Encoding

  static func file(for changes: [FileChange]) -> FileImage {
    var fields: [RecordField] = []
    for change in changes {
      fields.append(RecordField(change.path.utf8))
      fields += encode(change.before)
      fields += encode(change.after)
    }

    var content = heading
    for field in fields {
      content += String(field.count).utf8
      content.append(lineFeed)
      content += field
    }
    return FileImage(content: content, mode: 0o600)
  }

  private static func encode(_ file: FileImage?) -> [RecordField] {
    guard let file else { return [[], [], []] }
    let mode = String(file.mode)
    let link = file.link ?? ""
    return [RecordField(mode.utf8), RecordField(link.utf8), file.content]
  }

  // MARK: Decoding

  /// Reads the changes from a record.
  ///
  /// - Returns: The changes, or nil if the record is damaged.
  static func changes(in file: FileImage) -> [FileChange]? {
    guard file.content.starts(with: heading) else { return nil }
    let body = file.content.dropFirst(heading.count)
    guard let fields = fields(in: body) else { return nil }
    guard fields.count.isMultiple(of: fieldsPerChange) else { return nil }

    var rest = fields[...]
    var changes: [FileChange] = []
    while let path = rest.popFirst() {
      let before = takeFile(from: &rest)
      let after = takeFile(from: &rest)
      changes.append(FileChange(path: String(lossy: path), before: before, after: after))
    }
    return changes
  }

  private static func fields(in body: ArraySlice<UInt8>) -> [RecordField]? {
    var rest = body
    var fields: [RecordField] = []
    while !rest.isEmpty {
      guard let lineEnd = rest.firstIndex(of: lineFeed) else { return nil }
      let digits = String(lossy: rest[..<lineEnd])
      rest = rest[lineEnd...].dropFirst()

      guard let length = Int(digits), length >= 0 else { return nil }
      guard length <= rest.count else { return nil }
      fields.append(RecordField(rest.prefix(length)))
      rest = rest.dropFirst(length)
    }
    return fields
  }

  /// Removes the three fields of one file from `fields`. The caller has checked that they are there.
  private static func takeFile(from fields: inout ArraySlice<RecordField>) -> FileImage? {
    let modeText = String(lossy: fields.removeFirst())
    let linkText = String(lossy: fields.removeFirst())
    let content = fields.removeFirst()

    guard let mode = UInt32(modeText) else { return nil }
    let link = linkText.isEmpty ? nil : linkText
    return FileImage(content: content, mode: mode, link: link)
  }
}
