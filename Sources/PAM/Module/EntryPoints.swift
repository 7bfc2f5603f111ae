// swift-format-ignore-file: AlwaysUseLowerCamelCase

// The functions that libpam calls. The "host" is the program that runs the PAM stack, such as sudo.
//
// The module has two `auth` lines. The "finger line" is above the password modules, and offers the finger.
// The "after-password line" is below them, has that word as its argument, and reports the password to the service.
// `LineArguments` has the forms for stacks that leave no place for such a second line.
//
// One `sudo` takes this path:
//
// 1. `pam_sm_authenticate` calls `offerFinger`, which finds that sudo has the mode `terminal`.
// 2. `TerminalPrompt` turns echo off, and starts a `FingerScan`.
// 3. `FingerScan` sends the `SignIn` call through a `ServiceConnection`. The service decides.
// 4. `TerminalPrompt` shows the service's progress, until the reply comes or a password is typed.
// 5. Only a successful reply from the service is a match. `FingerLineResult` turns the result into a PAM code.
// 6. After a match, libpam jumps over the password modules. Otherwise they check the password.
// 7. `pam_sm_authenticate` runs again for the after-password line, and calls `reportPassword`.
//
// The module is Embedded Swift, and runs inside the host. It must never trap, because that would kill the host.
// It must not compare or hash a `String`, because that would bring in the Unicode tables. It uses `Bytes` instead.

import CFingerKeyPAMModule

/// The words after the module's name on its line in a PAM file.
public typealias ModuleArguments = UnsafePointer<UnsafePointer<CChar>?>

/// Runs one of the `auth` lines. Only the finger line prompts, for a finger or a password.
///
/// - Returns: Always `PAM_IGNORE` for the after-password line, and otherwise a `FingerLineResult.code`.
@_cdecl("pam_sm_authenticate")
public func pam_sm_authenticate(
  _ handle: OpaquePointer?,
  _ flags: Int32,
  _ count: Int32,
  _ arguments: ModuleArguments?
) -> Int32 {
  let pam = PAMHandle(handle, flags: flags)
  let line = LineArguments(arguments, count: count)
  if line.isAfterPassword {
    if let pam { reportPassword(in: pam) }
    return PAM_IGNORE
  }
  guard let pam else { return FingerLineResult.fallThrough.code }
  if line.isIfMatched {
    let result: FingerLineResult = pam.state.matched ? .success : .fallThrough
    return result.code
  }

  let result = offerFinger(in: pam)
  guard line.reportsPassword, result == .fallThrough else { return result.code }
  return reportPasswordBeforeItsCheck(in: pam).code
}

/// Confirms an earlier match, without a prompt. libpam repeats the jump that the match took, then counts this result.
///
/// - Returns: `PAM_SUCCESS` for the finger line after a match, and otherwise `PAM_IGNORE`.
@_cdecl("pam_sm_setcred")
public func pam_sm_setcred(
  _ handle: OpaquePointer?,
  _ flags: Int32,
  _ count: Int32,
  _ arguments: ModuleArguments?
) -> Int32 {
  if LineArguments(arguments, count: count).isAfterPassword { return PAM_IGNORE }
  guard let pam = PAMHandle(handle, flags: flags) else { return PAM_IGNORE }
  KWallet.removeVariable(in: pam)
  reportSignInIfPending(in: pam)
  guard pam.state.matched else { return PAM_IGNORE }
  return PAM_SUCCESS
}

/// Reports a changed password to the service, without a prompt.
///
/// - Returns: Always `PAM_IGNORE`.
@_cdecl("pam_sm_chauthtok")
public func pam_sm_chauthtok(
  _ handle: OpaquePointer?,
  _ flags: Int32,
  _ count: Int32,
  _ arguments: ModuleArguments?
) -> Int32 {
  // libpam runs the password stack twice. Only the second pass changes the password.
  guard flags & PAM_UPDATE_AUTHTOK != 0 else { return PAM_IGNORE }
  guard let pam = PAMHandle(handle, flags: flags) else { return PAM_IGNORE }
  // A failed change stops above a line that stands below the password modules, or leaves no new password in PAM.
  if LineArguments(arguments, count: count).isBeforeChange || pam.password != nil {
    reportPasswordChange(in: pam)
  }
  return PAM_IGNORE
}
