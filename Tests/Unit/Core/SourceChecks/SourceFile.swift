import Foundation

/// A Swift file in the project's `Sources` folder.
struct SourceFile {
  /// The path from the `Sources` folder.
  let path: String
  let text: String

  var name: String {
    URL(fileURLWithPath: path).lastPathComponent
  }

  var isInCatalogue: Bool {
    path.hasPrefix("Shared/Messages/Catalogue/")
  }

  /// Reads every file. Symbolic links are left out, because they lead to files that are read anyway.
  static func all() throws -> [SourceFile] {
    let thisFile = "Tests/Unit/Core/SourceChecks/SourceFile.swift"
    let sources = String(#filePath.dropLast(thisFile.count)) + "Sources/"
    let paths = try FileManager.default.subpathsOfDirectory(atPath: sources)
    var files: [SourceFile] = []
    for path in paths.sorted() where path.hasSuffix(".swift") {
      let linkTarget = try? FileManager.default.destinationOfSymbolicLink(atPath: sources + path)
      if linkTarget != nil { continue }
      let text = try String(contentsOfFile: sources + path, encoding: .utf8)
      files.append(SourceFile(path: path, text: text))
    }
    return files
  }
}
