import FingerKeyPolicy
import Testing

@testable import FingerKeyPlatform

struct ReaderHeatFileTests {
  @Test func whatIsWrittenIsReadBack() {
    let heat = ["Virtual device with storage": ReaderHeat(temperature: 0.625, time: .microseconds(1_234_567))]
    #expect(ReaderHeatFile.parse(ReaderHeatFile.format(heat)) == heat)
  }

  @Test(arguments: ["", "0.5 12", "nan 12 Reader", "1.5 12 Reader", "0.5 -12 Reader", "0.5 1e99 Reader"])
  func aDamagedLineIsSkipped(line: String) {
    #expect(ReaderHeatFile.parse(line + "\n0.5 7 Other\n").keys.map(\.self) == ["Other"])
  }
}
