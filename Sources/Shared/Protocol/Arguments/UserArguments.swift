// The arguments of the methods that are not about one app.
// A method has no type here if `CallArguments.userName()` and the shared options are all it takes.

import FingerKeyCore

package struct GetStatusArguments: Sendable {
  /// Whether to ask fprintd about readers, which starts it.
  package let includesReaders: Bool
  package let checksTPM: Bool

  package init(_ arguments: CallArguments) {
    includesReaders = arguments.options.flag(.readers) ?? true
    checksTPM = arguments.options.flag(.checkTPM) ?? false
  }
}

/// The arguments of `Enable` and of `Trust`.
package struct EnableArguments: Sendable {
  package let password: Secret
  /// The `enrollment` of the status whose fingers the user was shown.
  package let shownEnrollment: String?

  package init(_ arguments: CallArguments) throws(Refusal) {
    password = try arguments.password()
    shownEnrollment = arguments.options.text(.enrollment)
  }
}

/// The arguments of `Disable` and of `Unlock`.
package struct PasswordArguments: Sendable {
  package let password: Secret

  package init(_ arguments: CallArguments) throws(Refusal) {
    password = try arguments.password()
  }
}

package struct NoteSignInArguments: Sendable {
  /// Whether the PAM host can show a line of text.
  package let canShowNotice: Bool
  /// Whether the password has yet to be checked, so that nobody has signed in.
  package let isBeforePassword: Bool

  package init(_ arguments: CallArguments) {
    canShowNotice = arguments.options.flag(.canShow) ?? false
    isBeforePassword = arguments.options.flag(.beforePassword) ?? false
  }
}

package struct GetLogArguments: Sendable {
  private static let defaultLimit: Int = 50
  private static let largestLimit: Int = 1000

  /// How many events to give at most.
  package let limit: Int

  package init(_ arguments: CallArguments) {
    let requested = arguments.options.number(.limit) ?? Self.defaultLimit
    limit = min(requested, Self.largestLimit)
  }
}

package struct SubscribeArguments: Sendable {
  /// Whether the caller is a system prompt, and so also wants `Prompt` signals.
  package let showsPrompts: Bool

  package init(_ arguments: CallArguments) {
    showsPrompts = arguments.options.flag(.prompts) ?? false
  }
}

package struct CancelArguments: Sendable {
  /// The reason that the ended calls are refused with.
  package let reason: Reason

  package init(_ arguments: CallArguments) {
    let passwordWasChosen = arguments.options.flag(.passwordChosen) ?? false
    reason = passwordWasChosen ? .passwordChosen : .cancelled
  }
}

package struct DismissArguments: Sendable {
  package let promptID: UInt64
  /// The reason that the request behind the prompt is refused with.
  package let reason: Reason

  package init(_ arguments: CallArguments) throws(Refusal) {
    promptID = try arguments.promptID()
    reason = CancelArguments(arguments).reason
  }
}

package struct GivePasswordArguments: Sendable {
  package let promptID: UInt64
  package let password: Secret

  package init(_ arguments: CallArguments) throws(Refusal) {
    promptID = try arguments.promptID()
    password = try arguments.password()
  }
}

package struct RenamePasskeyArguments: Sendable {
  package let displayName: String

  package init(_ arguments: CallArguments) {
    displayName = arguments.options.text(.displayName) ?? ""
  }
}
