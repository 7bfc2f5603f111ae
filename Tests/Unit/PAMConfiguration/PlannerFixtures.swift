@testable import FingerKeyPAMConfiguration

// The real pam-auth-update runs in the system tests. Here a closure returns its result, or declines as it does.

/// The lines of `common-auth` after a setup.
let authAfterSetup: [String] =
  [fingerLine(jump: 2), unixLine] + denyThenPermit
  + ["auth optional pam_fingerkey.so after-password"]

let authWithFprintd: [String] =
  ["auth [success=2 default=ignore] pam_fprintd.so", unixLine] + denyThenPermit

let passwordFileAfterSetup = file(
  "password required pam_unix.so",
  "password optional pam_fingerkey.so")

let profiles: [String: FileImage] = Dictionary(
  uniqueKeysWithValues: PamAuthUpdateFiles.ourProfiles.map { ($0, file($0)) })

/// A planner whose pam-auth-update writes `auth` into `common-auth`.
///
/// That pam-auth-update declines if `auth` is nil, and always declines to remove a profile.
func planner(_ files: Files, writing auth: [String]? = authAfterSetup) -> SetupPlanner {
  let update: MachineState.ProfileUpdate = { files, arguments in
    guard let auth else { return files }
    if arguments.contains("--remove") { return files }

    let stateLines = (PamAuthUpdateFiles.ourProfiles + ["unix"]).map { "Module: \($0)" }
    return files.overwritten(with: [
      commonAuthPath: file(auth),
      commonPasswordPath: passwordFileAfterSetup,
      authStatePath: file(stateLines),
    ])
  }
  return SetupPlanner(MachineState(files: files, update: update))
}

func setupPlan(for files: Files) throws -> SetupPlan {
  try planner(files).setup(profiles: profiles)
}

func afterSetup(_ files: Files) throws -> Files {
  let plan = try setupPlan(for: files)
  return files.applying(plan.changes)
}

func afterUndo(_ files: Files) -> Files {
  let plan = planner(files).undo()
  return files.applying(plan.changes)
}

// MARK: Without pam-auth-update

func directPlan(for files: Files) throws -> SetupPlan {
  try SetupPlanner(MachineState(files: files)).setup(profiles: profiles)
}

func afterDirectSetup(_ files: Files) throws -> Files {
  files.applying(try directPlan(for: files).changes)
}

func afterDirectUndo(_ files: Files) -> Files {
  files.applying(SetupPlanner(MachineState(files: files)).undo().changes)
}
