/// Refusals about an SSH key. It is lasting, so most of them are those of `LastingMessage`.
package enum SSHKeyMessage: KindMessages {
  package static let notEnabled: Message = Message(
    "ssh-key.not-enabled",
    "There is no SSH key with this name; see `fingerkey ssh list`, or make one with `fingerkey ssh create`.")

  package static let accountMismatch: Message = Message(
    "ssh-key.exists",
    "There is already an SSH key with this name; choose another name, or delete that key first.")

  package static func madeUnderFormerUID(uid: UInt32) -> Message {
    Message(
      "ssh-key.made-under-former-uid",
      "This account had uid {uid} when the SSH key was made, and it works under no other; have the uid changed back.",
      ["uid": uid])
  }

  package static let revoked: Message = Message(
    "ssh-key.revoked",
    "An administrator revoked the SSH key, so it was erased; make a new one with `fingerkey ssh create`.")

  package static var needsTouch: Message { RefusalMessage.notAllowed }
  package static var expiredButNotErased: Message { LastingMessage.idle }
  package static var expired: Message { LastingMessage.idle }
  package static var enrollmentChanged: Message { LastingMessage.fingersChanged }
  package static var printsRestored: Message { LastingMessage.fingersChanged }
  package static var passwordChanged: Message { LastingMessage.resetWasForced }
  package static var keyLost: Message { LastingMessage.isDamaged }

  package static func invalidName(limit: Int) -> Message {
    Message(
      "ssh-key.invalid-name",
      """
      The name of an SSH key has up to {limit} letters, digits and signs out of . _ - @ +, and begins with a letter or \
      a digit.
      """,
      ["limit": limit])
  }

  package static func dataTooLarge(limit: Int) -> Message {
    Message(
      "ssh-key.data-too-large",
      "An SSH key signs at most {limit} bytes.",
      ["limit": limit])
  }

  package static let unknownData: Message = Message(
    "ssh-key.unknown-data",
    "An SSH key signs only a login with that key, a file or commit, or a certificate, and this is none of them.")

  package static let approvalHasEnded: Message = Message(
    "ssh-key.approval-has-ended",
    "The approval of this job has just ended; try again.")

  // MARK: What the prompt says

  package static func logIn(program: String, user: String, host: String, fingerprint: String, key: String) -> Message {
    Message(
      "ssh-key.log-in",
      "{program} wants to log in as {user} on {host} ({fingerprint}), with the SSH key {key}.",
      ["program": program, "user": user, "host": host, "fingerprint": fingerprint, "key": key])
  }

  package static func logInToUnnamedHost(program: String, user: String, fingerprint: String, key: String) -> Message {
    Message(
      "ssh-key.log-in-to-unnamed-host",
      "{program} wants to log in as {user} on the host {fingerprint}, with the SSH key {key}.",
      ["program": program, "user": user, "fingerprint": fingerprint, "key": key])
  }

  package static func logInToUnknownHost(program: String, user: String, key: String) -> Message {
    Message(
      "ssh-key.log-in-to-unknown-host",
      "{program} wants to log in as {user} on a host that is not identified, with the SSH key {key}.",
      ["program": program, "user": user, "key": key])
  }

  package static func signForGit(program: String, key: String) -> Message {
    Message(
      "ssh-key.sign-for-git",
      "{program} wants to sign a git commit or tag, with the SSH key {key}.",
      ["program": program, "key": key])
  }

  package static func signData(program: String, namespace: String, key: String) -> Message {
    Message(
      "ssh-key.sign-data",
      "{program} wants to sign data in the namespace {namespace}, with the SSH key {key}.",
      ["program": program, "namespace": namespace, "key": key])
  }

  package static func issueCertificate(program: String, count: Int, principals: String, key: String) -> Message {
    Message(
      "ssh-key.issue-certificate",
      one: "{program} wants to issue a certificate for {principals}, with the SSH key {key}.",
      other: "{program} wants to issue a certificate for {count} names, {principals}, with the SSH key {key}.",
      count: count,
      ["program": program, "principals": principals, "key": key])
  }

  package static func issueCertificateForAnyone(program: String, key: String) -> Message {
    Message(
      "ssh-key.issue-certificate-for-anyone",
      "{program} wants to issue a certificate for any user or host, with the SSH key {key}.",
      ["program": program, "key": key])
  }

  package static func startedBy(program: String) -> Message {
    Message(
      "ssh-key.started-by",
      "It is part of a job of {program}.",
      ["program": program])
  }

  package static let isForwarded: Message = Message(
    "ssh-key.is-forwarded",
    "This request is forwarded from another machine.")
}
