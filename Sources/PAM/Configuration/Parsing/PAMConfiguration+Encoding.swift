import FingerKeyMessages

// Files that look right in an editor, but that libpam reads differently.
extension PAMConfiguration {
  /// Says what is wrong with each such file that a service with the finger depends on.
  package var encodingFaults: [Message] {
    let services = installedFingerServices + installedPasswordServices
    let paths = Set(services.flatMap(pathsDecidingStack))
    return paths.sorted().compactMap { files[$0]?.encodingFault(at: $0) }
  }
}

extension FileImage {
  private static let byteOrderMark: [UInt8] = [0xEF, 0xBB, 0xBF]

  /// libpam takes only spaces and tabs as white space, and only a line feed as the end of a line.
  fileprivate func encodingFault(at path: String) -> Message? {
    if content.contains(0) { return SetupMessage.fileIsNotUTF8(path: path) }
    if content.starts(with: Self.byteOrderMark) { return SetupMessage.fileHasByteOrderMark(path: path) }

    let hasOnlyCarriageReturns = content.contains(carriageReturn) && !content.contains(lineFeed)
    if hasOnlyCarriageReturns { return SetupMessage.fileHasCarriageReturns(path: path) }

    for (index, line) in content.lines.enumerated() {
      let code = line.prefix { $0 != commentSign }
      if code.contains(carriageReturn) { return SetupMessage.fileHasCarriageReturns(path: path) }
      let hasSpecialSpace = String(lossy: code).contains { $0.isWhitespace && !$0.isASCII }
      if hasSpecialSpace { return SetupMessage.fileHasSpecialSpace(path: path, line: index + 1) }
    }
    return nil
  }
}
