// The arguments of the methods that are about one app.
//
// Each initializer is given the app and does not read it. The service takes the app from
// `CallArguments.app()` first, and checks it against the caller's sandbox.

import FingerKeyCore
import FingerKeyMessages

package struct StoreTokenArguments: Sendable {
  package let app: AppID
  package let secret: Secret
  package let context: String?
  package let creation: CreationOptions

  package init(_ arguments: CallArguments, app: AppID) throws(Refusal) {
    self.app = app
    secret = try arguments.secret()
    context = arguments.options.text(.context)
    creation = CreationOptions(arguments.options)
    if creation.isLasting, let lifetime = creation.lifetime, lifetime > 0 {
      throw Refusal(.invalid, RequestMessage.lastingHasNoLifetime)
    }
  }
}

package struct GetTokenArguments: Sendable {
  package let app: AppID
  package let use: UseOptions
  /// Whether the caller wants a permit for one `ReplaceToken`.
  package let wantsRefresh: Bool

  package init(_ arguments: CallArguments, app: AppID) throws(Refusal) {
    self.app = app
    use = UseOptions(arguments.options)
    wantsRefresh = arguments.options.flag(.refresh) ?? false
    if wantsRefresh, use.password != nil {
      throw Refusal(.invalid, RequestMessage.refreshNeedsTouch)
    }
  }
}

package struct ReplaceTokenArguments: Sendable {
  package let app: AppID
  package let secret: Secret
  /// The new context. If it is nil, the old context stays.
  package let context: String?

  package init(_ arguments: CallArguments, app: AppID) throws(Refusal) {
    self.app = app
    secret = try arguments.secret()
    context = arguments.options.text(.context)
  }
}

package struct CreateKeyArguments: Sendable {
  package let app: AppID
  /// A challenge that the new key signs at once, with the action `register`.
  package let challenge: String?
  package let creation: CreationOptions

  package init(_ arguments: CallArguments, app: AppID) {
    self.app = app
    challenge = arguments.options.text(.challenge)
    creation = CreationOptions(arguments.options)
  }
}

package struct SignArguments: Sendable {
  package let app: AppID
  package let challenge: String
  package let action: KeyAction
  package let use: UseOptions

  package init(_ arguments: CallArguments, app: AppID) throws(Refusal) {
    self.app = app
    challenge = try arguments.challenge()
    let actionName = arguments.options.text(.action)
    action = actionName.flatMap(KeyAction.init) ?? .signIn
    use = UseOptions(arguments.options)
  }
}

package struct UpdateAppArguments: Sendable {
  package let app: AppID
  /// If it is nil, the stored account stays. If it is empty, the stored account is removed.
  package let lastAccount: String?
  /// If it is nil, the stored flag stays.
  package let isDeclined: Bool?

  package init(_ arguments: CallArguments, app: AppID) {
    self.app = app
    lastAccount = arguments.options.text(.lastAccount)
    isDeclined = arguments.options.flag(.declined)
  }
}
