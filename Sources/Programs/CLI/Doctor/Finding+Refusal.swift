import FingerKeyCore
import FingerKeyMessages
import FingerKeySettings

extension Finding {
  /// Creates a problem that shows the refusal's whole message.
  static func problem(_ code: String, refusal: Refusal) -> Finding {
    problem(code, text: refusal.message, fix: refusal.fix)
  }

  /// Explains why the service gave no status. Most causes share one reason, so they are recognised by their messages.
  static func serviceFault(_ refusal: Refusal) -> Finding {
    if refusal.has(RefusalMessage.slowAccountLookup) {
      return .slowAccountLookup
    }
    // A newer database is intact, so deleting it must never be advised.
    // `has` ignores a message's arguments, so any numbers will do here.
    if refusal.has(StateMessage.databaseTooNew(format: 0, newestKnown: 0)) {
      return problem("service-fault", text: refusal.cause, fix: DoctorFixMessage.installNewerRelease)
    }
    if refusal.has(StateMessage.databaseDamaged) {
      // The pattern includes SQLite's journal files.
      return damagedState(refusal, files: "state.db*")
    }
    if refusal.has(StateMessage.hostKeyDamaged) {
      return damagedState(refusal, files: "host.key")
    }
    // The service refers to the doctor only for a fault in its own state.
    if refusal.has(StateMessage.runDoctor) {
      let fix = DoctorFixMessage.correctState(folder: ServiceLocations.stateDirectory)
      return problem("service-fault", text: refusal.cause, fix: fix)
    }
    if refusal.has(RefusalMessage.serviceUnavailable) {
      return problem("service-down", DoctorMessage.serviceDown, fix: DoctorFixMessage.startService)
    }
    return problem("service-fault", refusal: refusal)
  }

  static func printStoreFault(_ refusal: Refusal) -> Finding {
    problem(
      refusal.reason.rawValue,
      text: refusal.cause,
      fix: DoctorFixMessage.correctPrintStore)
  }

  private static func damagedState(_ refusal: Refusal, files: String) -> Finding {
    let paths = ServiceLocations.stateDirectory + "/" + files
    let fix = DoctorFixMessage.deleteDamagedState(files: paths)
    return problem("damaged-state", text: refusal.cause, fix: fix)
  }
}
