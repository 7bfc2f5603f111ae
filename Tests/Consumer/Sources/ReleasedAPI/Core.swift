import FingerKeyCore

// Every public declaration of FingerKeyCore in release 0.1.0. The code in this folder is compiled but never run.
//
// A key path fixes the exact type of a property, and whether it can be set. A switch fails if an enum gains a case.
// Each call is made with all arguments and with the fewest, in a function that may throw only the released error.

func useConstants() {
  let _: String = fingerKeyVersion
  let _: Int = Limits.secret
  let _: Int = Limits.context
  let _: Int = Limits.challenge
  let _: Int = Limits.text
  let _: Int = Limits.password
  let _: Int = Limits.credentialsPerUser
}

func useAppID(name: String) throws(Refusal) {
  let _: any (Hashable & Sendable & CustomStringConvertible & ExpressibleByStringLiteral).Type = AppID.self
  let _: KeyPath<AppID, String> = \.name
  let _: KeyPath<AppID, String> = \.description
  let _: AppID = try AppID(validating: name)
  let _: AppID = "org.example.Notes"
  let _: (StaticString) -> AppID = AppID.init(stringLiteral:)
}

func useCredentialKind(_ value: CredentialKind) {
  let _: any (Hashable & Sendable & CaseIterable & RawRepresentable).Type = CredentialKind.self
  let _: [CredentialKind] = CredentialKind.allCases
  let _: KeyPath<CredentialKind, String> = \.rawValue
  let _: (String) -> CredentialKind? = CredentialKind.init(rawValue:)
  switch value {
  case .signIn: break
  case .token: break
  case .key: break
  }
}

func useProtection(_ value: Protection) {
  let _: any (Hashable & Sendable & RawRepresentable).Type = Protection.self
  let _: KeyPath<Protection, String> = \.rawValue
  let _: (String) -> Protection? = Protection.init(rawValue:)
  switch value {
  case .hostKey: break
  case .tpm: break
  }
}

func useKeyAction(_ value: KeyAction) {
  let _: any (Hashable & Sendable & CaseIterable & RawRepresentable).Type = KeyAction.self
  let _: [KeyAction] = KeyAction.allCases
  let _: KeyPath<KeyAction, String> = \.rawValue
  let _: (String) -> KeyAction? = KeyAction.init(rawValue:)
  switch value {
  case .register: break
  case .signIn: break
  case .revoke: break
  }
}

func useFinger(_ value: Finger) {
  let _: any (Hashable & Sendable & CaseIterable & Comparable & RawRepresentable).Type = Finger.self
  let _: [Finger] = Finger.allCases
  let _: KeyPath<Finger, String> = \.rawValue
  let _: (String) -> Finger? = Finger.init(rawValue:)
  let _: KeyPath<Finger, String> = \.shortName
  let _: KeyPath<Finger, String> = \.spokenName
  let _: (String) -> Finger? = Finger.init(name:)
  switch value {
  case .leftThumb: break
  case .leftIndex: break
  case .leftMiddle: break
  case .leftRing: break
  case .leftLittle: break
  case .rightThumb: break
  case .rightIndex: break
  case .rightMiddle: break
  case .rightRing: break
  case .rightLittle: break
  }
}

func useReason(_ value: Reason) {
  let _: any (Hashable & Sendable & CaseIterable & RawRepresentable).Type = Reason.self
  let _: [Reason] = Reason.allCases
  let _: KeyPath<Reason, String> = \.rawValue
  let _: (String) -> Reason? = Reason.init(rawValue:)
  let _: KeyPath<Reason, Bool> = \.isRevocation
  let _: KeyPath<Reason, Bool> = \.isLiftedByPassword
  let _: KeyPath<Reason, Int32> = \.exitCode
  switch value {
  case .tooLarge: break
  case .invalid: break
  case .notAllowed: break
  case .disabledByAdmin: break
  case .accountLocked: break
  case .notLocal: break
  case .enrollmentChanged: break
  case .passwordChanged: break
  case .expired: break
  case .revoked: break
  case .keyLost: break
  case .notEnabled: break
  case .lockedOut: break
  case .tooManyAttempts: break
  case .idle: break
  case .firstLogin: break
  case .noReader: break
  case .notEnrolled: break
  case .lidClosed: break
  case .busy: break
  case .enrollmentUnknown: break
  case .keyUnavailable: break
  case .readerError: break
  case .timedOut: break
  case .passwordChosen: break
  case .serviceUnavailable: break
  case .wrongPassword: break
  case .accountMismatch: break
  case .cancelled: break
  }
}

func useRefusal(text: String, kind: CredentialKind) {
  let _: any (Error & Equatable & Sendable & CustomStringConvertible).Type = Refusal.self
  let _: KeyPath<Refusal, Reason> = \.reason
  let _: KeyPath<Refusal, String> = \.message
  let _: KeyPath<Refusal, String> = \.description
  let _: Refusal = Refusal(.busy)
  let _: Refusal = Refusal(.busy, of: kind)
  let _: Refusal = Refusal(.busy, of: .token)
  let _: Refusal = Refusal(.busy, text)
  let _: Refusal = Refusal(.busy, "An app's own text.")
}

func useSecret(_ secret: Secret, bytes: ArraySlice<UInt8>, text: String) {
  let _: any (AnyObject & Equatable & Sendable & CustomStringConvertible & CustomReflectable).Type = Secret.self
  let _: KeyPath<Secret, Int> = \.count
  let _: KeyPath<Secret, Bool> = \.isEmpty
  let _: KeyPath<Secret, String> = \.description
  let _: KeyPath<Secret, Mirror> = \.customMirror
  let _: Secret = Secret(bytes)
  let _: Secret = Secret(text)
  let _: Secret = Secret(capacity: 1) { (buffer: UnsafeMutableRawBufferPointer) in buffer.count }
  let _: Int = secret.withBytes { (buffer: UnsafeRawBufferPointer) in buffer.count }
  let _: String = secret.revealText()
}

func useSecretWithErrors(_ secret: Secret) throws(Refusal) {
  let _: Secret = try Secret(capacity: 1) { _ throws(Refusal) in throw Refusal(.invalid) }
  let _: Int = try secret.withBytes { _ throws(Refusal) in throw Refusal(.invalid) }
}
