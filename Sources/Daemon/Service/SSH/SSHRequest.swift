import FingerKeyCore
import FingerKeyMessages
import FingerKeyPlatform
import FingerKeyPolicy
import FingerKeyProtocol
import FingerKeySSH
import FingerKeySystem
import FingerKeyVault

/// A request to sign with an SSH key, after its data has been parsed.
@EventLoop
struct SSHRequest {
  let id: CredentialID
  let arguments: SignSSHArguments
  /// The key that the data was parsed for.
  let key: SSHPublicKey
  private let signedData: SSHSignedData
  private let call: IdentifiedCall

  /// Throws if there is no such key, or if the data is nothing that an SSH key signs.
  init(_ call: IdentifiedCall, in state: RequestState) throws(Refusal) {
    self.call = call
    arguments = try SignSSHArguments(call.arguments)
    id = CredentialID(.sshKey, arguments.name)
    guard let key = state.userState.records[id]?.sshPublicKey else {
      throw state.refusal(for: AccessRequest(.use, id)) ?? Refusal(.keyLost, for: .sshKey)
    }
    self.key = key
    guard let signedData = SSHSignedData(arguments.data, for: key) else {
      throw Refusal(.invalid, SSHKeyMessage.unknownData)
    }
    self.signedData = signedData
  }

  /// What an approval of this request would cover. It is nil if the request can neither get nor use one.
  func approvalScope(under settings: Settings) -> JobScope? {
    guard settings.sshApproval == .job else { return nil }
    // Anyone with enough rights on the other machine can send such a request, at any time.
    if arguments.isForwarded { return nil }
    guard let job = call.client?.job else { return nil }

    let purpose: JobScope.Purpose
    switch signedData {
    case .login: purpose = .login
    case .signature(let namespace): purpose = .signature(namespace: namespace)
    case .certificate: purpose = .certificate
    }
    return JobScope(id: id, purpose: purpose, job: job, agentPID: call.caller.pid)
  }

  /// Who asks, and what would be signed.
  var description: WireText {
    var sentences = [mainSentence]
    if arguments.isForwarded {
      sentences.insert(SSHKeyMessage.isForwarded, at: 0)
    }
    if let starter = call.asker.startedBy.map(Caller.shortName(of:)), starter != call.asker.shortName {
      sentences.append(SSHKeyMessage.startedBy(program: PromptText.programName(starter)))
    }
    return WireText(sentences)
  }

  private var program: String {
    PromptText.programName(call.asker.shortName)
  }

  private var mainSentence: Message {
    let keyName = arguments.name.name
    switch signedData {
    case .login(let login):
      return sentence(for: login)
    case .signature(namespace: "git"):
      return SSHKeyMessage.signForGit(program: program, key: keyName)
    case .signature(let namespace):
      return SSHKeyMessage.signData(program: program, namespace: PromptText.quoted(namespace), key: keyName)
    case .certificate(let certificate) where certificate.principals.isEmpty:
      return SSHKeyMessage.issueCertificateForAnyone(program: program, key: keyName)
    case .certificate(let certificate):
      let principals = PromptText.quoted(certificate.principals.joined(separator: ","))
      let count = certificate.principals.count
      return SSHKeyMessage.issueCertificate(program: program, count: count, principals: principals, key: keyName)
    }
  }

  private func sentence(for login: SSHLogin) -> Message {
    let keyName = arguments.name.name
    let user = PromptText.quoted(login.user)
    // A host key in the data is the only one that will accept the signature. Another machine could claim any other.
    let declaredHostKey = arguments.isForwarded ? nil : arguments.hostKey
    guard let hostKey = login.hostKey ?? declaredHostKey else {
      return SSHKeyMessage.logInToUnknownHost(program: program, user: user, key: keyName)
    }
    let fingerprint = SSHForms.fingerprint(of: hostKey)
    // The name belongs to the host key that came with it.
    guard let name = arguments.hostName, hostKey == arguments.hostKey else {
      return SSHKeyMessage.logInToUnnamedHost(program: program, user: user, fingerprint: fingerprint, key: keyName)
    }
    let host = PromptText.quoted(name)
    return SSHKeyMessage.logIn(program: program, user: user, host: host, fingerprint: fingerprint, key: keyName)
  }
}
