import Foundation
import Testing

/// A temporary folder that goes when the last reference does.
package final class Folder: Sendable {
  package let path: String

  package init() throws {
    var template = Array("/tmp/fingerkey-test-XXXXXX".utf8CString)
    path = try #require(
      template.withUnsafeMutableBufferPointer { mkdtemp($0.baseAddress!).map { String(cString: $0) } })
  }

  deinit { try? FileManager.default.removeItem(atPath: path) }

  package subscript(name: String) -> String { path + "/" + name }

  package func make(_ name: String) throws {
    try FileManager.default.createDirectory(atPath: self[name], withIntermediateDirectories: true)
  }

  package func write(_ bytes: some Sequence<UInt8>, to name: String) throws {
    try make(name.split(separator: "/").dropLast().joined(separator: "/"))
    try Data(bytes).write(to: URL(fileURLWithPath: self[name]))
  }

  package func read(_ name: String) throws -> [UInt8] { Array(try Data(contentsOf: URL(fileURLWithPath: self[name]))) }
  package func remove(_ name: String) throws { try FileManager.default.removeItem(atPath: self[name]) }
  package func names(in name: String = "") throws -> [String] {
    try FileManager.default.subpathsOfDirectory(atPath: self[name])
  }

  /// The files below `name` in which the bytes occur.
  package func files(holding bytes: some Sequence<UInt8>, in name: String = "") throws -> [String] {
    try names(in: name).filter { try Data(read(name + "/" + $0)).range(of: Data(bytes)) != nil }
  }
}

extension Trait where Self == ConditionTrait {
  package static var needsRoot: Self { .enabled(if: geteuid() == 0, "It needs root; run `make swift-test`.") }
}
