import FingerKeyCore
import FingerKeySettings

/// Works out what setup changes, and what undoing it changes. It reads and writes no file itself.
package struct SetupPlanner {
  let machine: MachineState

  package init(_ machine: MachineState) {
    self.machine = machine
  }

  var current: Files { machine.files }

  /// Plans the setup, or throws if its result would not be safe.
  ///
  /// The plan starts from the files as they would be after an undo. So a second run, or a run after an interrupted
  /// one, has the same result as a first run, and the record always leads back to a machine without fingerkey.
  ///
  /// - Parameter profiles: Our pam-auth-update profiles, by name.
  package func setup(profiles: [String: FileImage]) throws(SetupError) -> SetupPlan {
    try requireUsableFiles()
    let original = filesAfterUndo()
    let updated = try addingProfiles(profiles, to: original)

    var files = fitted(updated, original: original) { machine.owner(ofFileAt: $0, in: updated) != .generator }
    try requireNoStepsForGenerators(after: files, updated: updated, original: original)
    try checkSafety(of: files, original: original)
    files = try movingChangesToAuthselect(in: files, original: original)

    let changes = FileChange.all(from: original, to: files).filter { $0.path.folder != AuthselectProfile.folder }
    files[SetupRecord.path] = changes.isEmpty ? nil : SetupRecord.file(for: changes)
    return SetupPlan(on: machine, to: files, original: original, selection: selectionOfOurProfile(for: files))
  }

  func configuration(of files: Files) -> PAMConfiguration {
    machine.configuration(of: files)
  }

  /// Whether every sign-in without a touch has the same result with both sets of files.
  func keepsPasswordSignIn(from old: Files, to new: Files) -> Bool {
    let earlier = configuration(of: old)
    let later = configuration(of: new)
    return later.serviceWithChangedSignIn(since: earlier) == nil
  }

  /// Throws if a file that setup depends on is missing, unreadable or damaged. Other files do not matter.
  private func requireUsableFiles() throws(SetupError) {
    let stacks = configuration(of: current)
    let services = stacks.fingerServices + stacks.installedPasswordServices + ["passwd"]
    var neededPaths = Set(services.flatMap(stacks.pathsDecidingStack))
    neededPaths.formUnion(PAMConfiguration.folders + [SettingsLine.path, SetupRecord.path])
    for file in machine.unreadable {
      if neededPaths.contains(file.path) || PamAuthUpdateFiles.isManaged(file.path) { throw file.error }
    }

    guard stacks.hasPasswordService else {
      throw .missing(PAMConfiguration.localPath(of: PAMConfiguration.passwordCheckService))
    }
    if let fault = stacks.encodingFaults.first { throw .failed(fault) }
  }

  /// Adds whatever pam-auth-update has not, by editing the files for which `isEditable` is true.
  private func fitted(_ files: Files, original: Files, isEditable: @escaping (String) -> Bool) -> Files {
    var adopted = AdoptedServices(in: configuration(of: original), current: configuration(of: current))
    if !isEditable(SettingsLine.path) {
      adopted.modes = [:]
    }
    // A service that cannot take the finger safely is left out, and the rest are fitted again without it.
    while true {
      var start = files
      start[SettingsLine.path] = adopted.added(to: files[SettingsLine.path])
      var fitter = StackFitter(configuration(of: start), isEditable: isEditable)
      fitter.fit()

      let result = fitter.configuration
      let working = adopted.modes.filter { result.takesFinger($0.key) && result.rulesSkipped(in: $0.key).isEmpty }
      if working == adopted.modes { return result.files }
      adopted.modes = working
    }
  }

  /// Throws the steps for the administrator if generated files are what keeps setup from working.
  private func requireNoStepsForGenerators(after files: Files, updated: Files, original: Files) throws(SetupError) {
    let result = configuration(of: files)
    let generatedFingerprintRules = result.otherFingerprintRules.filter { rule in
      machine.owner(ofFileAt: rule.path, in: updated) == .generator
    }
    if result.hasOurLines, generatedFingerprintRules.isEmpty { return }

    if let rule = generatedFingerprintRules.first, updated[rule.path]?.isFromPamConfig ?? false {
      throw .generatedFiles(.pamConfigHasFprintd(path: rule.path))
    }
    let ideal = fitted(updated, original: original) { _ in true }
    let changes = FileChange.all(from: updated, to: ideal)
    let generatedChanges = changes.filter { machine.owner(ofFileAt: $0.path, in: updated) == .generator }
    // The stack relies on the other module, wherever its rule stands.
    if generatedChanges.isEmpty { return }
    try checkSafety(of: ideal, original: original)
    throw .generatedFiles(.edits(generatedChanges.map(\.preview)))
  }

  private func checkSafety(of files: Files, original: Files) throws(SetupError) {
    let result = configuration(of: files)

    // Without a touch, the same people must get in as on a machine without fingerkey.
    if let service = result.serviceWithChangedSignIn(since: configuration(of: original)) {
      throw .changesPasswordSignIn(service: service)
    }
    // A touch must not skip a second factor or a lock-out check.
    let skippedChecks = result.skippedChecks
    guard skippedChecks.isEmpty else {
      throw .skipsChecks(skippedChecks)
    }
    // pam-auth-update also applies the pending changes of other packages, which setup must not make.
    let hasRunUpdate = files[PamAuthUpdateFiles.authStatePath] != nil
    if hasRunUpdate, let service = result.serviceWithChangedAccountRules(since: configuration(of: current)) {
      throw .changesPasswordSignIn(service: service)
    }
    guard result.hasOurLines else { throw .noPlaceForLines }
  }
}

extension FileImage {
  /// pam-config is openSUSE's tool. It knows only a fixed list of modules, so it cannot add ours.
  fileprivate var isFromPamConfig: Bool {
    headerComments.contains { $0.containsIgnoringCase("pam-config") }
  }
}
