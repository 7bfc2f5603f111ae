import FingerKeyDBus
import FingerKeyProtocol

/// What an agent asks the service to sign, and for whom.
package struct SSHSigningRequest: Sendable {
  package let keyName: String
  package let data: [UInt8]
  /// The process that has connected to the agent.
  package let clientPID: Int32
  package var isForwarded: Bool = false
  /// The key of the host that a login is for.
  package var hostKey: [UInt8]?
  /// A name that the user's `known_hosts` has for `hostKey`.
  package var hostName: String?

  package init(keyName: String, data: [UInt8], clientPID: Int32) {
    self.keyName = keyName
    self.data = data
    self.clientPID = clientPID
  }

  var arguments: [BusValue] {
    [.string(keyName), .bytes(Secret(data))]
  }

  var options: BusDictionary {
    var options = BusDictionary()
    options[option: .clientPID] = .count(Int(clientPID))
    options[option: .forwarded] = .bool(isForwarded)
    options[option: .hostKey] = hostKey.map { .bytes(Secret($0)) }
    options[option: .hostName] = hostName.map(BusValue.string)
    return options
  }
}
