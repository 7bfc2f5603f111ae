import FingerKeyPlatform
import FingerKeyPolicy
import FingerKeySystem
import Fprint

/// Records how each of the service's scans heats its reader. Only one scan runs at a time.
@EventLoop
final class HeatLedger {
  private struct RunningScan {
    let reader: Reader
    let heatBefore: ReaderHeat
    let start: Duration
  }

  private let platform: any Platform
  private var runningScan: RunningScan?

  init(platform: any Platform) {
    self.platform = platform
  }

  func heat(of reader: Reader) -> ReaderHeat {
    platform.readerHeat()[reader.name] ?? .cold
  }

  /// Records the whole planned scan at once, so that a crash of the service cannot lose it.
  func beginScan(on reader: Reader, plannedLength: Duration) {
    let scan = RunningScan(reader: reader, heatBefore: heat(of: reader), start: platform.timeAwake())
    runningScan = scan
    save(scan, end: scan.start + max(plannedLength, .zero))
  }

  /// Replaces the planned scan with the real one. It does nothing if no scan was begun.
  func endScan() {
    guard let scan = runningScan.take() else { return }
    save(scan, end: platform.timeAwake())
  }

  private func save(_ scan: RunningScan, end: Duration) {
    var heatByReader = platform.readerHeat().filter { _, heat in
      heat.temperature(at: scan.start) > ReaderHeat.startTemperature
    }
    heatByReader[scan.reader.name] = scan.heatBefore.afterScan(from: scan.start, to: end)
    platform.saveReaderHeat(heatByReader)
  }
}
