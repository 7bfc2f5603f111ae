import FingerKeyCore
import FingerKeyDBus
import FingerKeyMessages
import FingerKeyPolicy
import FingerKeyProtocol
import FingerKeySystem

/// The methods for apps that need no touch and give no secret: `GetApp`, `UpdateApp`,
/// `ListCredentials`, `ListSSHKeys` and the three that delete.
@EventLoop
struct AppHandlers {
  let store: UserStateStore
  let audit: AuditTrail

  func getApp(_ call: IdentifiedCall) throws(Refusal) {
    let app = try call.permittedApp()
    let state = try store.refresh(for: call)
    let record = state.userState.apps[app] ?? AppRecord()
    var result = AppStatePayload()
    result.lastAccount = record.lastAccount
    result.isDeclined = record.isDeclined
    result.credentials = AppStatePayload.reportedKinds.compactMap { kind in
      state.describe(CredentialID(kind, app))
    }
    call.answer([.dictionary(result.fields)])
  }

  func updateApp(_ call: IdentifiedCall) throws(Refusal) {
    let arguments = UpdateAppArguments(call.arguments, app: try call.permittedApp())
    try store.update(for: call, durable: false) { state throws(Refusal) in
      var record = state.userState.apps[arguments.app] ?? AppRecord()
      if let account = arguments.lastAccount {
        record.lastAccount = account.isEmpty ? nil : account
      }
      if let isDeclined = arguments.isDeclined {
        record.isDeclined = isDeclined
      }
      // An empty record is removed, so that it does not count towards the limit.
      let isEmpty = record == AppRecord()
      state.userState.apps[arguments.app] = isEmpty ? nil : record

      let limit = Limits.credentialsPerUser
      guard state.userState.apps.count <= limit else {
        throw Refusal(.tooLarge, ServiceMessage.tooManyAppRecords(limit: limit))
      }
    }
    call.answer()
  }

  func listCredentials(_ call: IdentifiedCall) throws(Refusal) {
    // Released clients cannot know a kind that is not public.
    try list(for: call) { $0.publicKind != nil }
  }

  func listSSHKeys(_ call: IdentifiedCall) throws(Refusal) {
    try list(for: call) { $0 == .sshKey }
  }

  private func list(for call: IdentifiedCall, where isListed: (StoredKind) -> Bool) throws(Refusal) {
    let state = try store.refresh(for: call)
    let visibleIDs = state.userState.records.keys.filter { isListed($0.kind) && call.mayAccess($0.app) }
    var credentials = visibleIDs.compactMap(state.describe)
    credentials.sort(by: CredentialPayload.isListedBefore)
    call.answer([.dictionaries(credentials.map(\.fields))])
  }

  /// Erases a credential, also an ordinary one that was stored under a former uid.
  func delete(_ id: CredentialID, _ call: IdentifiedCall) throws(Refusal) {
    let userState = try store.refresh(for: call).userState
    // No list shows such a lasting one, so the caller cannot mean it.
    let erasesFormer = userState.formerUIDCredentials[id] != nil && !userState.formerUIDLastingIDs.contains(id)
    let exists = userState.records[id] != nil || erasesFormer
    guard exists else {
      call.answer([.bool(false)])
      return
    }
    try store.update(for: call) { state in
      state.userState.records[id] = nil
      if erasesFormer {
        state.userState.formerUIDCredentials[id] = nil
      }
    }
    call.answer([.bool(true)])
    audit.record(.disabled, for: call, credential: id)
  }
}
