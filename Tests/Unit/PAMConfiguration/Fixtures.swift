import FingerKeyCore
import FingerKeySettings

@testable import FingerKeyPAMConfiguration

let commonAuth = "/etc/pam.d/common-auth"
let firstLine = "conv_err=die default=ignore] pam_fingerkey.so"
let deciding = ["auth requisite pam_deny.so", "auth required pam_permit.so"]
let unix = "auth [success=1 default=ignore] pam_unix.so nullok"
let gdmFingerprint = file(
  "auth requisite pam_nologin.so", "auth\trequired\tpam_fprintd.so  # as pam_fprintd.so ships",
  "@include common-account",
  "password required pam_fprintd.so")

func file(_ lines: String...) -> FileImage { file(lines) }
func file(_ lines: [String]) -> FileImage { FileImage(content: Array(lines.map { $0 + "\n" }.joined().utf8)) }
func text(_ file: FileImage?) -> String? { file.map { String(decoding: $0.content, as: UTF8.self) } }

func machine(auth: [String] = [unix] + deciding, _ more: Files = [:]) -> Files {
  let files = [
    commonAuth: file(auth),
    "/etc/pam.d/common-account": file("account required pam_unix.so"),
    "/etc/pam.d/common-password": file("password required pam_unix.so"),
    "/etc/pam.d/fingerkey": file("auth required pam_unix.so"),
    "/etc/pam.d/other": file("@include common-auth"),
    "/etc/pam.d/passwd": file("@include common-password"),
    "/etc/pam.d/su": file("auth sufficient pam_rootok.so", "@include common-auth"),
    "/etc/pam.d/sudo": file("@include common-auth"),
    "/var/lib/pam/auth": file("Module: unix"),
  ]
  return files.merging(more) { $1 }
}

func stacks(_ files: Files, settings: String = "") -> PAMConfiguration {
  PAMConfiguration(files: files, settings: SettingsLine.all(in: Array(settings.utf8)))
}

extension Files {
  func applying(_ changes: some Sequence<Change>) -> Files {
    changes.reduce(into: self) { $0[$1.path] = $1.after }
  }
}
