import FingerKeyCore
import FingerKeyMessages
import FingerKeyPlatform
import FingerKeyPolicy
import FingerKeyProtocol
import FingerKeyVault

/// What a caller wants to do, with the passkeys that this concerns. The prompt describes it, and a grant covers no more.
struct PasskeyRequest {
  let operation: PasskeyOperation
  /// The site that was asked for, or the one that all of `passkeys` have.
  let site: String?
  /// The account of a new passkey if it is known, or the new name for a passkey.
  let account: String?
  /// Those that may sign, or that are to be renamed or deleted.
  let passkeys: [StoredPasskey]

  init(_ arguments: PasskeyAuthorization, concerning passkeys: [StoredPasskey]) {
    operation = arguments.operation
    account = arguments.account
    self.passkeys = passkeys
    let sites = Set(passkeys.map(\.details.site))
    site = arguments.site ?? (sites.count == 1 ? sites.first : nil)
  }

  func accessRequest(_ purpose: AccessRequest.Purpose) -> AccessRequest {
    var request = AccessRequest(purpose, .passkeys, isLasting: operation == .create)
    request.isDeletion = operation == .delete
    return request
  }

  /// The account that the prompt names, which it does if all of `passkeys` have the same.
  var shownAccount: String? {
    guard let first = passkeys.first?.details, !first.account.isEmpty else { return nil }
    let isOneAccount = passkeys.allSatisfy { $0.details.account == first.account }
    return isOneAccount ? first.account : nil
  }

  /// Who asks, and what for.
  ///
  /// - Parameter others: The other programs that have the device open.
  func description(askedBy asker: Caller, others: [Caller]) -> WireText {
    var sentences = [mainSentence(program: PromptText.programName(asker.shortName))]
    if operation == .create {
      sentences.append(PasskeyRequestMessage.livesOnlyHere)
    }
    if operation == .signIn, passkeys.isEmpty {
      sentences.append(PasskeyRequestMessage.hasNone)
    }
    let otherNames = Set(others.filter { $0.program != asker.program }.map(\.shortName))
    if !otherNames.isEmpty {
      let programs = PromptText.quoted(otherNames.sorted().joined(separator: ", "))
      sentences.append(PasskeyRequestMessage.otherHolders(programs: programs))
    }
    return WireText(sentences)
  }

  private func mainSentence(program: String) -> Message {
    let site = site ?? ""
    switch operation {
    case .create:
      guard let account, !account.isEmpty else { return PasskeyRequestMessage.create(program: program, site: site) }
      return PasskeyRequestMessage.createForAccount(program: program, account: PromptText.quoted(account), site: site)
    case .signIn:
      guard let shownAccount else { return PasskeyRequestMessage.signIn(program: program, site: site) }
      let account = PromptText.quoted(shownAccount)
      return PasskeyRequestMessage.signInAsAccount(program: program, site: site, account: account)
    case .rename:
      let oldName = PromptText.quoted(shownAccount ?? "")
      let newName = PromptText.quoted(account ?? "")
      return PasskeyRequestMessage.rename(program: program, account: oldName, site: site, name: newName)
    case .delete:
      return deletionSentence(program: program)
    case .list:
      return PasskeyRequestMessage.list(program: program)
    case .select:
      return PasskeyRequestMessage.select(program: program)
    }
  }

  private func deletionSentence(program: String) -> Message {
    guard let site else { return PasskeyRequestMessage.deleteOfSites(program: program, count: passkeys.count) }
    guard passkeys.count == 1, let shownAccount else {
      return PasskeyRequestMessage.deleteOfSite(program: program, count: passkeys.count, site: site)
    }
    return PasskeyRequestMessage.deleteOfAccount(program: program, account: PromptText.quoted(shownAccount), site: site)
  }
}
