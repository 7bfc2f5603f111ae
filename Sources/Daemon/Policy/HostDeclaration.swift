/// What a PAM host says about itself. Nothing here is verified, so any caller can say anything.
package struct HostDeclaration: Sendable {
  /// The name of the PAM service, such as `sudo`.
  package var service: String?
  /// The value of `PAM_RHOST`.
  package var remoteHost: String?
  /// The value of `PAM_TTY`.
  package var terminal: String?
  /// The process that the host acts for, if a socket started the host, as with polkit's helper.
  package var peer: (uid: UInt32, pid: Int32)?

  package init() {}
}
