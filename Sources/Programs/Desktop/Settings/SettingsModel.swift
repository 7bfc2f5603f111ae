import FingerKey
import FingerKeyPAMConfiguration
import Fprint

/// Everything that the window shows, as it was at one moment.
struct SettingsModel: Sendable {
  let isSetUp: Bool = Installation.isSetUp
  let status: Status
  let credentials: [Credential]
  /// The reader with the most fingers comes first. fprintd is asked, since the print store may be unreadable.
  let prints: [ReaderPrints]

  init() async throws(Refusal) {
    status = try await Client().status()
    credentials = try await Client().credentials()
    var prints: [ReaderPrints] = []
    let readers = status.frozen == nil ? try? await Fprintd().readers() : nil
    for reader in readers ?? [] {
      prints.append((try? await Fprintd().prints(on: reader)) ?? ReaderPrints(reader: reader))
    }
    self.prints = prints.sorted { $0.count > $1.count }
  }

  var otherPrintNames: [String] { Set(prints.flatMap(\.otherNames)).sorted() }
  var fingers: [Finger] { Set(prints.flatMap(\.fingers)).sorted() }
}
