// swift-format-ignore-file: AlwaysUseLowerCamelCase

import CFingerKeyPAMModule

public typealias ModuleArguments = UnsafePointer<UnsafePointer<CChar>?>

/// The first line offers the finger. With the argument `after-password` this is the second line.
@c public func pam_sm_authenticate(
  _ handle: OpaquePointer?, _ flags: Int32, _ count: Int32, _ arguments: ModuleArguments?
) -> Int32 {
  let host = PAMHandle(handle, flags: flags)
  guard isSecondLine(count, arguments) else { return host.map(offerFinger)?.code ?? Verdict.fallThrough.code }
  if let host { reportPassword(in: host) }
  return PAM_IGNORE
}

/// libpam replays the jump that a match took, and then counts this result.
@c public func pam_sm_setcred(
  _ handle: OpaquePointer?, _ flags: Int32, _ count: Int32, _ arguments: ModuleArguments?
) -> Int32 {
  !isSecondLine(count, arguments) && PAMHandle(handle, flags: flags)?.memory.matched == true ? PAM_SUCCESS : PAM_IGNORE
}

@c public func pam_sm_chauthtok(
  _ handle: OpaquePointer?, _ flags: Int32, _ count: Int32, _ arguments: ModuleArguments?
) -> Int32 {
  if flags & PAM_UPDATE_AUTHTOK != 0, let host = PAMHandle(handle, flags: flags) { reportPasswordChange(in: host) }
  return PAM_IGNORE
}

private func isSecondLine(_ count: Int32, _ arguments: ModuleArguments?) -> Bool {
  guard let arguments, count > 0 else { return false }
  return UnsafeBufferPointer(start: arguments, count: Int(count)).contains { Bytes(cString: $0).is("after-password") }
}
