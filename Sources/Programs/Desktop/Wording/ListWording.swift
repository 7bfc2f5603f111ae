import FingerKey
import FingerKeyMessages
import FingerKeySystem

/// A day in the local time zone: `25 Dec 2026`, or `25 Dec 2026, 14:05`.
package func dateText(_ secondsSince1970: Int, withTime: Bool = false) -> String {
  localTime(secondsSince1970, format: withTime ? "%-d %b %Y, %R" : "%-d %b %Y")
}

/// What adding or removing a finger would revoke, in at most six lines.
package func revocationLines(for credentials: [Credential]) -> [String] {
  let lines = credentials.filter { $0.revocation == nil }.map { credential in
    credential.app.map { "The \(credential.kind.rawValue) of \($0.name.printable)" }
      ?? "Fingerprint sign-in, until you turn it on again"
  }
  return lines.count <= 6 ? lines : lines.prefix(5) + ["and \(lines.count - 5) more"]
}

extension Finger {
  package var title: String { spokenName.prefix(1).uppercased() + spokenName.dropFirst() }
}

extension Credential {
  package var title: String { app?.name.printable ?? "" }

  package var subtitle: String {
    if let revocation { return "Revoked. " + revocation.desktopMessage }
    return (account.map { $0.printable + " · " } ?? "") + "Last used " + dateText(lastUsed, withTime: true)
  }
}

extension Protection {
  package var title: String { self == .tpm ? "Held by the TPM" : "Held by the host key" }

  package var subtitle: String {
    self == .tpm
      ? "New secrets are sealed by this machine's security chip"
      : "New secrets are sealed with a file that only root can read"
  }
}

extension AuditEvent {
  package var title: String {
    let noun = app == nil ? "Sign-in" : kind == .key ? "Key" : "Token"
    let what =
      switch name {
      case "biometric_login_success": "Finger matched"
      case "biometric_login_failed": "Finger did not match"
      case "biometric_enabled": app == nil ? "Sign-in turned on" : noun + " set up"
      case "biometric_disabled": app == nil ? "Sign-in turned off" : noun + " removed"
      case "biometric_invalidated": noun + " revoked"
      case "biometric_locked": "Finger locked"
      case "biometric_unlocked": "Finger unlocked"
      case "fallback_to_password": "Ended without a match"
      case "password_login": "Password used"
      case "password_rejected": "Wrong password"
      default: name.prefix(1).uppercased() + name.dropFirst().map { $0 == "_" ? " " : $0 }
      }
    return what + ((app ?? service).map { " for " + $0 } ?? "")
  }

  package var subtitle: String {
    let why = reason.flatMap {
      ["no-match", "wrong-password"].contains($0) ? nil : String($0.map { $0 == "-" ? " " : $0 })
    }
    return [dateText(time, withTime: true), program, why].compactMap { $0 }.joined(separator: " · ")
  }
}
