import Foundation
import Testing

/// A temporary folder. It is deleted when the last reference to it is released.
///
/// Every `name` is a path relative to the folder.
package final class Folder: Sendable {
  package let path: String

  package init() throws {
    let template = try #require(strdup("/tmp/fingerkey-test-XXXXXX"))
    defer { free(template) }
    let created = try #require(mkdtemp(template))
    path = String(cString: created)
  }

  deinit {
    try? FileManager.default.removeItem(atPath: path)
  }

  /// The absolute path of `name`.
  package subscript(name: String) -> String {
    path + "/" + name
  }

  /// Creates a folder, and any parent folders that are missing.
  package func make(_ name: String) throws {
    try FileManager.default.createDirectory(
      atPath: self[name],
      withIntermediateDirectories: true)
  }

  /// Creates or overwrites a file, and creates any parent folders that are missing.
  package func write(_ bytes: some Sequence<UInt8>, to name: String) throws {
    let parents = name.split(separator: "/").dropLast()
    try make(parents.joined(separator: "/"))
    try Data(bytes).write(to: url(of: name))
  }

  package func read(_ name: String) throws -> [UInt8] {
    let contents = try Data(contentsOf: url(of: name))
    return Array(contents)
  }

  package func remove(_ name: String) throws {
    try FileManager.default.removeItem(atPath: self[name])
  }

  /// The paths of all files and folders below `name`, relative to it.
  package func names(in name: String = "") throws -> [String] {
    try FileManager.default.subpathsOfDirectory(atPath: self[name])
  }

  /// The files below `name` that contain `bytes`.
  package func files(
    holding bytes: some Sequence<UInt8>,
    in name: String = ""
  ) throws -> [String] {
    let wanted = Data(bytes)
    return try names(in: name).filter { file in
      let contents = try Data(contentsOf: url(of: name + "/" + file))
      return contents.range(of: wanted) != nil
    }
  }

  private func url(of name: String) -> URL {
    URL(fileURLWithPath: self[name])
  }
}
