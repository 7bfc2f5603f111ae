// Every name that travels on the bus. All of them are released, so none may change.
// The PAM module compiles this file too, so it must be valid Embedded Swift.

/// The methods of `org.fingerkey.Service1`.
package enum MethodName: String, CaseIterable, Sendable {
  case getStatus = "GetStatus"
  case enable = "Enable"
  case disable = "Disable"
  case trust = "Trust"
  case lock = "Lock"
  case unlock = "Unlock"
  case revoke = "Revoke"
  case verify = "Verify"
  case signIn = "SignIn"
  case explainSignIn = "ExplainSignIn"
  case noteSignIn = "NoteSignIn"
  case notePasswordChange = "NotePasswordChange"
  case cancel = "Cancel"
  case storeToken = "StoreToken"
  case getToken = "GetToken"
  case replaceToken = "ReplaceToken"
  case deleteToken = "DeleteToken"
  case createKey = "CreateKey"
  case sign = "Sign"
  case deleteKey = "DeleteKey"
  case createSSHKey = "CreateSSHKey"
  case explainSSH = "ExplainSSH"
  case signSSH = "SignSSH"
  case deleteSSHKey = "DeleteSSHKey"
  case listSSHKeys = "ListSSHKeys"
  case getPasskeyStatus = "GetPasskeyStatus"
  case enablePasskeys = "EnablePasskeys"
  case disablePasskeys = "DisablePasskeys"
  case listPasskeys = "ListPasskeys"
  case findPasskeys = "FindPasskeys"
  case authorizePasskey = "AuthorizePasskey"
  case createPasskey = "CreatePasskey"
  case signWithPasskeys = "SignWithPasskeys"
  case renamePasskey = "RenamePasskey"
  case deletePasskeys = "DeletePasskeys"
  case getApp = "GetApp"
  case updateApp = "UpdateApp"
  case listCredentials = "ListCredentials"
  case getLog = "GetLog"
  case getStatistics = "GetStatistics"
  case subscribe = "Subscribe"
  case dismiss = "Dismiss"
  case givePassword = "GivePassword"
  case watchActivity = "WatchActivity"
  case reportActivity = "ReportActivity"
}

/// The signals of `org.fingerkey.Service1`.
package enum SignalName: String, CaseIterable, Sendable {
  case progress = "Progress"
  case changed = "Changed"
  case prompt = "Prompt"
  case resting = "Resting"
}

/// The keys of a method's last argument.
package enum MethodOption: String, CaseIterable, Sendable {
  case account
  case action
  case all
  case allowPassword = "allow-password"
  case askPassword = "ask-password"
  case attempts
  case beforePassword = "before-password"
  case canShow = "can-show"
  case challenge
  case checkTPM = "check-tpm"
  case clientPID = "client-pid"
  case context
  case declined
  case discoverable
  case displayName = "display-name"
  case enrollment
  case forwarded
  case hmacSecret = "hmac-secret"
  case hostKey = "host-key"
  case hostName = "host-name"
  case ids
  case keepListening = "keep-listening"
  case lastAccount = "last-account"
  case lasting
  case lifetime
  case limit
  case outputKey = "output-key"
  case password
  case passwordChosen = "password-chosen"
  case peerPID = "peer-pid"
  case peerUID = "peer-uid"
  case pinProtocol = "pin-protocol"
  case prompts
  case protectionLevel = "protection-level"
  case reader
  case readers
  case reason
  case refresh
  case remoteHost = "remote-host"
  case requireHardware = "require-hardware"
  case salts
  case service
  case site
  case terminal
  case timeout
  case uid
  case user
  case userHandle = "user-handle"
}

/// The events of the signals `Progress` and `Prompt`.
package enum EventName: String, CaseIterable, Sendable {
  case accepted
  case waiting
  case retry
  case miss
  case interrupted
  case resting
  case refused
  case opened
  case closed
}

/// The keys of results and of events' details.
package enum ResultKey: String, CaseIterable, Sendable {
  case account
  case allowsPassword = "allows-password"
  case app
  case approved
  case arguments
  case asksPassword = "asks-password"
  case atGreeter = "at-greeter"
  case authenticatorData = "authenticator-data"
  case cause
  case change
  case context
  case count
  case created
  case creates
  case credentialKind = "credential-kind"
  case credentials
  case declined
  case discoverable
  case displayName = "display-name"
  case enabled
  case enrolled
  case enrollment
  case event
  case expires
  case expiresUnused = "expires-unused"
  case failures
  case fallbacks
  case finger
  case fingerSignIns = "finger-sign-ins"
  case fingerprint
  case fingers
  case frozen
  case frozenMessages = "frozen-messages"
  case id
  case jwk
  case keepsListening = "keeps-listening"
  case keyID = "key-id"
  case kind
  case lastAccount = "last-account"
  case lasting
  case lastUsed = "last-used"
  case listKeys = "list-keys"
  case matchMilliseconds = "match-milliseconds"
  case matches
  case message
  case messages
  case milliseconds
  case misses
  case needsPassword = "needs-password"
  case notice
  case noticeMessages = "notice-messages"
  case onDesktop = "on-desktop"
  case operation
  case passwordSignIns = "password-sign-ins"
  case point
  case printStoreError = "print-store-error"
  case printStoreErrorMessages = "print-store-error-messages"
  case program
  case protection
  case protectionLevel = "protection-level"
  case publicKey = "public-key"
  case reader
  case readers
  case reason
  case replaced
  case request
  case requestMessages = "request-messages"
  case resumes
  case revoked
  case sandboxed
  case service
  case settingsError = "settings-error"
  case settingsErrorMessages = "settings-error-messages"
  case signIn = "sign-in"
  case signature
  case singular
  case site
  case skipNote = "skip-note"
  case sshKey = "ssh-key"
  case startedBy = "started-by"
  case style
  case support
  case suspended
  case swipe
  case template
  case time
  case timeout
  case tpmError = "tpm-error"
  case tpmErrorMessages = "tpm-error-messages"
  case triesLeft = "tries-left"
  case user
  case passwordWouldUnlock = "wants-password"
  case userHandle = "user-handle"
  case wasShown = "was-shown"
}

/// The names of bus errors.
package enum ErrorName {
  /// Each error is this prefix and then its reason in camel case, such as `org.fingerkey.Error.NotEnabled`.
  package static let prefix: String = "org.fingerkey.Error."
}
