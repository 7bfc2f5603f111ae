import Foundation

/// Rewrites the generated files. With `--check`, it changes nothing and fails if a file is out of date.
///
/// It runs in the root of the repository, from `make generate` and `make swift-test`.
@main
enum GenerateTool {
  private static let usageExitCode: Int32 = 2

  static func main() {
    let arguments = Array(CommandLine.arguments.dropFirst())
    let onlyChecks = arguments == ["--check"]
    guard onlyChecks || arguments.isEmpty else {
      printError("Usage: FingerKeyGenerate [--check]")
      exit(usageExitCode)
    }

    var exitCode = EXIT_SUCCESS
    for file in GeneratedFile.all {
      do {
        guard let text = try file.newText() else { continue }
        if onlyChecks {
          printError("\(file.path) is out of date; run `make generate`.")
          exitCode = EXIT_FAILURE
        } else {
          try file.write(text)
          print("Rewrote \(file.path).")
        }
      } catch {
        printError("\(file.path): \(error)")
        exitCode = EXIT_FAILURE
      }
    }
    exit(exitCode)
  }

  private static func printError(_ line: String) {
    FileHandle.standardError.write(Data("\(line)\n".utf8))
  }
}
