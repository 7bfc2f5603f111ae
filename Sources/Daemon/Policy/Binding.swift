/// The digests from the time when a credential was created. It is revoked if one of them changes.
package struct Binding: Equatable, Sendable {
  /// The digest of the machine id under the host key.
  package let machine: Digest
  /// The digest of the user's prints.
  package let enrollment: Digest
  /// The digest of the account's password hash. It is set only if the kind of credential is bound
  /// to the account password, and the hash was visible.
  package let password: Digest?

  package init(
    machine: Digest,
    enrollment: Digest,
    password: Digest?
  ) {
    self.machine = machine
    self.enrollment = enrollment
    self.password = password
  }
}
