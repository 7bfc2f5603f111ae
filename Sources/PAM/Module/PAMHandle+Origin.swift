import CFingerKeyPAMModule

// Who is signing in, and from where.
extension PAMHandle {
  /// This only saves a call. The service decides who is local.
  var isClearlyRemote: Bool {
    if host.isRemote { return true }
    if remoteHost.isEmpty { return false }
    return !remoteHost.equals("localhost")
  }

  /// The options that describe the user and the caller to the service.
  var originOptions: [BusOption] {
    var options: [BusOption] = [.text(.user, user)]
    if !remoteHost.isEmpty {
      options.append(.text(.remoteHost, remoteHost))
    }
    if !terminalName.isEmpty {
      options.append(.text(.terminal, terminalName))
    }
    if let peer = socketPeer {
      options.append(.number(.peerUID, peer.uid))
      options.append(.number(.peerPID, peer.pid))
    }
    return options
  }

  /// Newer polkits start their helper from a socket, so only the other end of that socket shows who is asking.
  var socketPeer: fingerkey_ucred? {
    guard host.actsForSocketPeer else { return nil }
    // A setuid helper has the real uid of the user who started it, and that user chose its standard input.
    guard getuid() == 0 else { return nil }

    var peer = fingerkey_ucred()
    var size = socklen_t(MemoryLayout<fingerkey_ucred>.size)
    let status = getsockopt(STDIN_FILENO, SOL_SOCKET, SO_PEERCRED, &peer, &size)
    guard status == 0 else { return nil }
    return peer
  }
}
