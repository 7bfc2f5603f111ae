import FingerKeyCore
import FingerKeyDBus

/// What one touch can allow.
package enum PasskeyOperation: String, CaseIterable, Sendable {
  case create
  case signIn = "sign-in"
  case list
  case rename
  case delete
  /// The user chooses this authenticator among several. That allows nothing.
  case select
}

/// The arguments of `AuthorizePasskey`.
package struct PasskeyAuthorization: Equatable, Sendable {
  package let operation: PasskeyOperation
  /// Only for `create` and `signIn`.
  package var site: String?
  /// The passkeys to rename or delete, or those that a site accepts.
  package var ids: [[UInt8]]?
  /// Only for `delete`, in place of `ids`.
  package var isForAll: Bool = false
  /// The account's name for `create` if it is known, and the new name for `rename`.
  package var account: String?
  /// The account password, in place of the touch.
  package var password: Secret?
  /// Has the system prompt ask for that password, because a touch was refused for this reason.
  package var asksPasswordAfter: Reason?

  package init(_ operation: PasskeyOperation, site: String? = nil, ids: [[UInt8]]? = nil, account: String? = nil) {
    self.operation = operation
    self.site = site
    self.ids = ids
    self.account = account
  }

  package init(_ arguments: CallArguments) throws(Refusal) {
    let options = arguments.options
    guard let operation = arguments.value(of: .operation)?.string.flatMap(PasskeyOperation.init) else {
      throw PasskeyArguments.invalid(InputName.operation)
    }
    self.init(operation, site: options.text(.site), ids: arguments.passkeyIDs, account: options.text(.account))
    isForAll = options.flag(.all) ?? false
    password = options.bytes(.password)
    if let reasonName = options.text(.askPassword) {
      guard let reason = Reason(rawValue: reasonName), password == nil else {
        throw PasskeyArguments.invalid(MethodOption.askPassword)
      }
      asksPasswordAfter = reason
    }
    try checkSubject()
  }

  package var values: [BusValue] {
    [.name(operation)]
  }

  package var options: BusDictionary {
    var options = BusDictionary()
    options[option: .site] = site.map(BusValue.string)
    options[option: .ids] = ids.map(BusValue.passkeyIDs)
    options[option: .all] = isForAll ? .bool(true) : nil
    options[option: .account] = account.map(BusValue.string)
    options[option: .password] = password.map(BusValue.bytes)
    options[option: .askPassword] = asksPasswordAfter.map(BusValue.name)
    return options
  }

  /// Each operation must say exactly what it is about.
  private func checkSubject() throws(Refusal) {
    if operation == .create || operation == .signIn {
      try PasskeyArguments.checkSite(site ?? "")
    } else if site != nil {
      throw PasskeyArguments.invalid(MethodOption.site)
    }
    if isForAll, operation != .delete { throw PasskeyArguments.invalid(MethodOption.all) }

    let idsAreRight: Bool
    switch operation {
    case .create, .list, .select: idsAreRight = ids == nil
    case .signIn: idsAreRight = true
    case .rename: idsAreRight = ids?.count == 1
    case .delete: idsAreRight = isForAll ? ids == nil : ids != nil
    }
    guard idsAreRight else { throw PasskeyArguments.invalid(MethodOption.ids) }
  }
}
