import FingerKeySettings

@testable import FingerKeyPAMConfiguration

// MARK: Paths

let commonAuthPath = "/etc/pam.d/common-auth"
let commonAccountPath = "/etc/pam.d/common-account"
let commonPasswordPath = "/etc/pam.d/common-password"
let gdmFingerprintPath = "/etc/pam.d/gdm-fingerprint"
let gdmPasswordPath = "/etc/pam.d/gdm-password"
let suPath = "/etc/pam.d/su"
let sudoPath = "/etc/pam.d/sudo"
let authStatePath = "/var/lib/pam/auth"

// MARK: Rules

let unixLine = "auth [success=1 default=ignore] pam_unix.so nullok"

/// The end of Debian's block of password modules. A module that succeeds jumps over the first of these lines.
let denyThenPermit = [
  "auth requisite pam_deny.so",
  "auth required pam_permit.so",
]

/// fingerkey's first line, as pam-auth-update writes it.
func fingerLine(jump: Int) -> String {
  "auth [success=\(jump) conv_err=die default=ignore] pam_fingerkey.so"
}

// MARK: Files

let gdmFingerprintFile = file(
  "auth requisite pam_nologin.so",
  "auth\trequired\tpam_fprintd.so  # as pam_fprintd.so ships",
  "@include common-account",
  "password required pam_fprintd.so")

func file(_ lines: String...) -> FileImage {
  file(lines)
}

func file(_ lines: [String]) -> FileImage {
  let text = lines.map { $0 + "\n" }.joined()
  return FileImage(content: Array(text.utf8))
}

func text(_ file: FileImage) -> String {
  String(lossy: file.content)
}

/// The files of a small Debian machine.
///
/// - Parameters:
///   - auth: The lines of `common-auth`.
///   - extraFiles: Files to add, or to use instead of the usual ones.
func machine(
  auth: [String] = [unixLine] + denyThenPermit,
  _ extraFiles: Files = [:]
) -> Files {
  let files = [
    commonAuthPath: file(auth),
    commonAccountPath: file("account required pam_unix.so"),
    commonPasswordPath: file("password required pam_unix.so"),
    "/etc/pam.d/fingerkey": file("auth required pam_unix.so"),
    "/etc/pam.d/other": file("@include common-auth"),
    "/etc/pam.d/passwd": file("@include common-password"),
    suPath: file("auth sufficient pam_rootok.so", "@include common-auth"),
    sudoPath: file("@include common-auth"),
    authStatePath: file("Module: unix"),
  ]
  return files.overwritten(with: extraFiles)
}

func configuration(_ files: Files, settings: String = "") -> PAMConfiguration {
  let lines = SettingsLine.all(in: Array(settings.utf8))
  return PAMConfiguration(files: files, settings: lines)
}

func fprintdRules(in files: Files) -> [PAMRule] {
  configuration(files).uses(of: PAMRule.fprintd)
}

extension Files {
  func overwritten(with newFiles: Files) -> Files {
    merging(newFiles) { _, newFile in newFile }
  }

  func applying(_ changes: some Sequence<FileChange>) -> Files {
    var files = self
    for change in changes {
      files[change.path] = change.after
    }
    return files
  }
}
