// The groups of options that several methods have in common.

import FingerKeyCore

/// How the caller wants the touch to be asked for. All are nil for a method that needs no touch.
package struct TouchOptions: Sendable {
  /// The seconds for the whole prompt.
  package let timeout: Int?
  /// The number of misses after which the prompt ends.
  package let attempts: Int?
  /// Part of the name of the reader to use.
  package let reader: String?
  /// Why the touch is wanted, in the caller's own words.
  package let reason: String?
  /// Whether a lock screen wants the call to outlast time-outs, sleep and other interruptions.
  package let keepsListening: Bool

  package init(_ arguments: CallArguments) {
    let options = arguments.options
    timeout = options.number(.timeout)
    attempts = options.number(.attempts)
    reader = options.text(.reader)
    reason = options.text(.reason)
    keepsListening = options.flag(.keepListening) ?? false
  }
}

/// What a PAM host says about itself. Nobody has checked that it is true.
package struct PAMHostOptions: Sendable {
  package let service: String?
  package let remoteHost: String?
  package let terminal: String?
  package let peerUID: Int?
  package let peerPID: Int?

  package init(_ arguments: CallArguments) throws(Refusal) {
    let options = arguments.options
    // `SignIn` and `NoteSignIn` have the service as an argument. `Unlock` has it as an option.
    service = arguments.value(of: .service)?.string ?? options.text(.service)
    remoteHost = options.text(.remoteHost)
    terminal = options.text(.terminal)
    peerUID = options.number(.peerUID)
    peerPID = options.number(.peerPID)
    try service?.checkAsLabel(.serviceName)
  }
}

/// The options for a new token or key.
package struct CreationOptions: Sendable {
  /// The app's own name for the user.
  package let account: String?
  /// In seconds. Zero means that the credential never expires.
  package let lifetime: Int?
  package let requiresHardware: Bool
  package let allowsPassword: Bool
  /// Whether the credential may be the only copy of its secret, so that no event but a deletion may erase it.
  package var isLasting: Bool

  init(_ options: MethodOptions) {
    account = options.text(.account)
    lifetime = options.number(.lifetime)
    requiresHardware = options.flag(.requireHardware) ?? false
    allowsPassword = options.flag(.allowPassword) ?? false
    isLasting = options.flag(.lasting) ?? false
  }
}

/// The options for using a token or a key.
package struct UseOptions: Sendable {
  /// The app account that the credential has to belong to.
  package let account: String?
  /// The Linux account password, in place of a touch.
  package let password: Secret?

  init(_ options: MethodOptions) {
    account = options.text(.account)
    password = options.bytes(.password)
  }
}
