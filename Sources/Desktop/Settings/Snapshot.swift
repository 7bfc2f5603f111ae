import FingerKey
import Fprint
import PAMStack

/// Everything that the window shows, as it was at one moment.
struct Snapshot: Sendable {
  struct Prints: Sendable {
    let reader: Reader
    let fingers: [Finger]
  }

  let isSetUp: Bool = Installation.isSetUp
  let status: Status
  let credentials: [Credential]
  /// The reader with the most fingers comes first. fprintd is asked, since the print store may be unreadable.
  let prints: [Prints]

  init() async throws(Refusal) {
    status = try await Client().status()
    credentials = try await Client().credentials()
    var prints: [Prints] = []
    for reader in (try? await Fprintd().readers()) ?? [] {
      prints.append(Prints(reader: reader, fingers: (try? await Fprintd().fingers(on: reader)) ?? []))
    }
    self.prints = prints.sorted { $0.fingers.count > $1.fingers.count }
  }

  var fingers: [Finger] { Set(prints.flatMap(\.fingers)).sorted() }
}
