/// A file as it was found, or as it is to be written.
package struct FileImage: Equatable, Sendable {
  /// The file's bytes. For a symbolic link, these are the bytes of the file that it points to.
  package let content: [UInt8]
  let mode: UInt32
  /// Where the file points, if it is a symbolic link.
  let link: String?

  package init(content: [UInt8], mode: UInt32 = 0o644, link: String? = nil) {
    self.content = content
    self.mode = mode
    self.link = link
  }

  /// Returns this file with new content.
  ///
  /// A link whose content changes becomes a plain file. `FileOwner` says where that is allowed.
  package func with(content newContent: [UInt8]) -> FileImage {
    if newContent == content { return self }
    return FileImage(content: newContent, mode: mode)
  }
}

/// Files by their absolute paths.
package typealias Files = [String: FileImage]
