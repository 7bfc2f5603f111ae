import FingerKeyDBus
import FingerKeyProtocol

extension Client {
  /// Prompts for a touch, and then makes a P-256 key for SSH, inside the TPM where there is one.
  ///
  /// It never replaces a key. The key is lost if that TPM is cleared. Cancelling the task ends the prompt.
  ///
  /// - Parameters:
  ///   - name: Up to 64 ASCII letters, digits and signs out of `._-@+`. It begins with a letter or a digit.
  ///   - requireHardware: Whether to refuse unless a TPM will hold the key.
  ///   - prompt: How to ask for the touch.
  /// - Returns: The description of the new key.
  /// - Throws: `notAllowed` if the name is taken, `keyUnavailable` if the TPM cannot be used, or any refusal of a
  ///   prompt.
  public func createSSHKey(
    named name: String,
    requireHardware: Bool = false,
    prompt: Prompt
  ) async throws(Refusal) -> SSHKey {
    var options = BusDictionary()
    options[option: .requireHardware] = .bool(requireHardware)
    let reply = try await call(.createSSHKey, [.string(name)], options: options, prompt: prompt)
    guard let key = SSHKey(payload: try CredentialPayload(reply: reply.first)) else {
      throw Refusal(.serviceUnavailable)
    }
    return key
  }

  /// Lists the user's SSH keys, revoked ones too. It never prompts.
  ///
  /// - Returns: The keys in the order of their names.
  /// - Throws: `notAllowed` for a sandboxed app.
  public func sshKeys() async throws(Refusal) -> [SSHKey] {
    let reply = try await call(.listSSHKeys)
    let entries = reply.first?.dictionaries ?? []
    return entries.compactMap(CredentialPayload.init).compactMap(SSHKey.init(payload:))
  }

  /// **Erases an SSH key**, of which there is no other copy. It never prompts.
  ///
  /// - Parameter name: The key's name.
  /// - Returns: Whether there was such a key.
  /// - Throws: `notAllowed` for a sandboxed app.
  @discardableResult
  public func deleteSSHKey(named name: String) async throws(Refusal) -> Bool {
    let reply = try await call(.deleteSSHKey, [.string(name)])
    return reply.first?.bool ?? false
  }

  /// Says what a request would sign, and whether an approval of the client's job covers it. It never prompts.
  package func explain(_ request: SSHSigningRequest) async throws(Refusal) -> SSHExplanation {
    let reply = try await call(.explainSSH, request.arguments, options: request.options)
    return SSHExplanation(reply.first?.dictionary ?? [:])
  }

  /// Returns the signature as SSH sends it. It prompts, unless the job is approved or the password is given.
  package func sign(
    _ request: SSHSigningRequest,
    password: Secret? = nil,
    prompt: Prompt
  ) async throws(Refusal) -> [UInt8] {
    var options = request.options
    options[option: .password] = password.map(BusValue.bytes)
    let reply = try await call(.signSSH, request.arguments, options: options, prompt: prompt)
    guard let signature = reply.first?.bytes else { throw Refusal(.serviceUnavailable) }
    return signature.unprotectedBytes
  }
}
