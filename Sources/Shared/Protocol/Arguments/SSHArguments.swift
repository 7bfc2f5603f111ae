// The arguments of the methods for SSH keys.

import FingerKeyCore
import FingerKeyMessages

extension CallArguments {
  /// The SSH key that the call names.
  package func sshKeyName() throws(Refusal) -> AppID {
    try AppID(sshKeyName: value(of: .name)?.string ?? "")
  }
}

package struct CreateSSHKeyArguments: Sendable {
  package let name: AppID
  package let creation: CreationOptions

  package init(_ arguments: CallArguments) throws(Refusal) {
    name = try arguments.sshKeyName()
    var options = CreationOptions(arguments.options)
    options.isLasting = true
    creation = options
  }
}

/// The arguments of `SignSSH` and of `ExplainSSH`.
package struct SignSSHArguments: Sendable {
  package let name: AppID
  package let data: [UInt8]
  package let use: UseOptions
  /// The next three are the caller's own words.
  package let isForwarded: Bool
  /// The key of the host that the client has connected to.
  package let hostKey: [UInt8]?
  package let hostName: String?

  package init(_ arguments: CallArguments) throws(Refusal) {
    name = try arguments.sshKeyName()
    data = arguments.value(of: .data)?.bytes?.unprotectedBytes ?? []
    guard data.count <= Limits.sshData else {
      throw Refusal(.tooLarge, SSHKeyMessage.dataTooLarge(limit: Limits.sshData))
    }
    use = UseOptions(arguments.options)
    isForwarded = arguments.options.flag(.forwarded) ?? false
    hostKey = arguments.options.bytes(.hostKey)?.unprotectedBytes
    hostName = arguments.options.text(.hostName)
  }
}
