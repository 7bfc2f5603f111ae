import FingerKeyDBus
import FingerKeySystem

extension ReaderClaim {
  /// Enrolls a finger for the claimed user. fprintd deletes an existing print of that finger before the first touch.
  func enroll(
    _ finger: Finger,
    touchTimeout: Duration,
    progress: (EnrollProgress) -> Void
  ) async throws(FprintError) {
    // The number of stages can change when the reader is opened, so it is read while we hold the claim.
    let reply = try await session.reply(to: session.startReadingProperties(at: reader.path))
    let reportedStages = DeviceProperties(reply[0]).enrollStages ?? 1
    let stages = max(reportedStages, 1)

    try await start(.enroll, fingerName: finger.rawValue)
    var stagesDone = 0
    progress(.waiting(done: stagesDone, stages: stages))
    var deadline = timeSinceBoot() + touchTimeout
    while true {
      let signal = try await nextSignal(until: deadline)
      guard case .enrollStatus(let status) = signal else { continue }
      // Only a touch that was scanned restarts the time-out. Other signals from the reader do not.
      deadline = timeSinceBoot() + touchTimeout
      switch status {
      case .completed:
        return
      case .failure(let error):
        throw error
      case .stagePassed:
        // The reader is still waiting, so at least one stage is left, whatever number it reported.
        stagesDone = min(stagesDone + 1, stages - 1)
        progress(.waiting(done: stagesDone, stages: stages))
      case .retry(let hint):
        progress(.retry(hint))
      }
    }
  }
}
