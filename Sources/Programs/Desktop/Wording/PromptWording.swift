import FingerKey

extension TouchRequest {
  package var heading: String {
    switch kind {
    case .signIn where creates: "Turn On Fingerprint Sign-In"
    case _ where creates: "Set Up Fingerprint for an App"
    case _ where service != nil: "Authentication Required"
    default: "Fingerprint Required"
    }
  }

  /// A program's name can be chosen freely, so the prompt shows this only together with `origin`.
  package var programName: String { isSandboxed ? program : String(program.split(separator: "/").last ?? "") }

  package var origin: String { isSandboxed ? "A Flatpak app" : program == programName ? "" : program }

  /// What the touch would release, under the name that the caller gave.
  package var subject: String? {
    app.map { "\(kind == .key ? "Key" : "Token") of \($0)" } ?? service.map { "Sign-in to \($0)" }
  }

  /// A PAM host goes on to ask for the account password itself, and turning sign-in on begins with it.
  package func offersPassword(after refusal: Refusal) -> Bool {
    refusal.reason.isLiftedByPassword && service == nil && !(kind == .signIn && creates)
  }
}

/// The two lines of a prompt that change while it is open.
package struct TouchLines: Equatable, Sendable {
  package private(set) var instruction: String = "Getting the reader ready…"
  package private(set) var note: String = ""
  /// The note is about a touch that failed. It stays when the reader is armed again, or nobody could read it.
  package private(set) var isWarning: Bool = false
  private var triesLeft: Int?

  package init() {}

  package mutating func take(_ progress: TouchProgress) {
    triesLeft = progress.triesLeft ?? triesLeft
    let tries = triesLeft.map { "\($0) \($0 == 1 ? "try" : "tries") left" }
    switch progress.kind {
    case .waiting:
      instruction = progress.message
      if !isWarning { note = tries ?? "" }
    case .retry: (note, isWarning) = (progress.message + (tries.map { "\n\($0)" } ?? ""), true)
    case .miss: (note, isWarning) = (progress.message, true)
    }
  }
}
