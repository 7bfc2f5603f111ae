import FingerKeyCore
import FingerKeyDBus

/// The result of `GetStatus`.
package struct StatusPayload: Equatable, Sendable {
  package enum SignInValue: String, CaseIterable, Sendable {
    case off
    case on
    case revoked
  }

  package enum SupportValue: String, CaseIterable, Sendable {
    case noReader = "no-reader"
    case notEnrolled = "not-enrolled"
    case ready
  }

  package var user: String = ""
  package var signIn: SignInValue = .off
  /// What a sign-in from this caller would be refused with.
  package var obstacle: Refusal?
  /// It is nil if the caller did not ask about readers, and so is `readers`.
  package var support: SupportValue?
  package var readers: [String]?
  package var misses: Int = 0
  package var triesLeft: Int = 0
  package var needsPassword: Bool = false
  package var fingers: [FingerPayload] = []
  /// The hash of the prints. It is nil if the print store cannot be read.
  package var enrollment: String?
  package var protection: Protection = .hostKey
  package var listsKeys: Bool = false
  package var settingsError: WireText?
  package var printStoreError: WireText?
  /// It is set if fprintd or polkitd is running but does not answer.
  package var frozen: WireText?
  package var tpmError: WireText?

  package init() {}

  package init(_ fields: BusDictionary) {
    user = fields[.user]?.string ?? ""
    signIn = fields.named(.signIn) ?? .off
    obstacle = fields.refusal(reasonKey: .reason)
    support = fields.named(.support)
    readers = fields[.readers]?.strings
    misses = fields[.misses]?.integer ?? 0
    triesLeft = fields[.triesLeft]?.integer ?? 0
    needsPassword = fields[.needsPassword]?.bool ?? false
    let fingerEntries = fields[.fingers]?.dictionaries ?? []
    fingers = fingerEntries.compactMap(FingerPayload.init)
    enrollment = fields[.enrollment]?.string
    protection = fields.named(.protection) ?? .hostKey
    listsKeys = fields[.listKeys]?.bool ?? false
    settingsError = fields.text(.settingsError)
    printStoreError = fields.text(.printStoreError)
    frozen = fields.text(.frozen)
    tpmError = fields.text(.tpmError)
  }

  package var fields: BusDictionary {
    var fields = BusDictionary()
    fields[.user] = .string(user)
    fields[.signIn] = .name(signIn)
    fields.setRefusal(obstacle, reasonKey: .reason)
    fields[.support] = support.map(BusValue.name)
    fields[.readers] = readers.map(BusValue.strings)
    fields[.misses] = .count(misses)
    fields[.triesLeft] = .count(triesLeft)
    fields[.needsPassword] = .bool(needsPassword)
    fields[.fingers] = .dictionaries(fingers.map(\.fields))
    fields[.enrollment] = enrollment.map(BusValue.string)
    fields[.protection] = .name(protection)
    fields[.listKeys] = .bool(listsKeys)
    fields.setText(settingsError, .settingsError)
    fields.setText(printStoreError, .printStoreError)
    fields.setText(frozen, .frozen)
    fields.setText(tpmError, .tpmError)
    return fields
  }
}
