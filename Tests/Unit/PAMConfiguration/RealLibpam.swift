import CFingerKeyPAM
import FingerKeyTestSupport
import Testing

@testable import FingerKeyPAMConfiguration

/// Runs PAM files in the real libpam, with pam_debug in the place of each module.
struct RealLibpam {
  private let folder: Folder

  init() throws {
    folder = try Folder()
  }

  /// Whether libpam lets the user in.
  ///
  /// - Parameters:
  ///   - results: What each module returns, by its file name.
  ///   - matchingModule: The start of the name of the fingerprint modules that get a match.
  func passes(
    _ service: String,
    in files: Files,
    results: [String: String],
    matchingModule: String? = nil
  ) throws -> Bool {
    for name in try folder.names() {
      try folder.remove(name)
    }
    // /etc/pam.d comes last, because it hides a vendor's file.
    for path in files.keys.sorted().reversed() where PAMConfiguration.folders.contains(path.folder) {
      let lines = text(try #require(files[path])).split(separator: "\n").map { line in
        debugLine(for: line, results: results, matchingModule: matchingModule)
      }
      try folder.write(file(lines).content, to: path.lastComponent)
    }

    var conversation = pam_conv(conv: { _, _, _, _ in PAM_CONV_ERR }, appdata_ptr: nil)
    var newHandle: OpaquePointer?
    let started = pam_start_confdir(service, "nobody", &conversation, folder.path, &newHandle)
    try #require(started == PAM_SUCCESS)
    let handle = try #require(newHandle)
    let status = pam_authenticate(handle, CInt(PAM_SILENT))
    pam_end(handle, status)
    return status == PAM_SUCCESS
  }

  /// This does not use the parser that is being tested.
  private func debugLine(for line: Substring, results: [String: String], matchingModule: String?) -> String {
    let words = line.split(whereSeparator: \.isWhitespace).map(String.init)
    // Older versions of libpam look for an included file only in the system's folders.
    if words.count == 3, ["include", "substack"].contains(words[1]) {
      return "\(words[0]) \(words[1]) \(folder[words[2]])"
    }
    guard let index = words.firstIndex(where: { $0.hasPrefix("pam_") }) else { return words.joined(separator: " ") }
    let module = words[index]

    var result = results[module] ?? "authinfo_unavail"
    if module == "pam_permit.so" { result = "success" }
    if module == "pam_deny.so" || words.contains("authfail") { result = "auth_err" }
    if module == "pam_env.so" { result = "ignore" }
    if let matchingModule, module.hasPrefix(matchingModule) { result = "success" }
    return (words[..<index] + ["pam_debug.so", "auth=" + result]).joined(separator: " ")
  }
}
