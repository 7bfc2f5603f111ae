import FingerKeyMessages
import FingerKeySystem
import Fprint

/// Why there is no reader to use: no hardware, no driver for it, or no fprintd.
package struct MissingReader: Error, Sendable {
  /// The files that let the bus start fprintd.
  private static let fprintdServiceFiles: [String] = [
    "/usr/share/dbus-1/system-services/net.reactivated.Fprint.service",
    "/usr/local/share/dbus-1/system-services/net.reactivated.Fprint.service",
  ]

  /// The cause, and then what to do.
  package let sentences: [Message]

  package static var isFprintdInstalled: Bool {
    fprintdServiceFiles.contains { File.exists(at: $0) }
  }

  /// Returns fprintd's readers, and throws if it has none.
  package static func requireReaders() async throws(MissingReader) -> [Reader] {
    let readers: [Reader]
    do {
      readers = try await Fprintd().readers()
    } catch {
      if error.kind == .unavailable, !isFprintdInstalled {
        throw MissingReader(sentences: [DoctorMessage.fprintdMissing, DoctorFixMessage.installFprintd])
      }
      throw MissingReader(sentences: [error.detail])
    }
    if !readers.isEmpty { return readers }

    guard let device = USBDevice.all().first(where: \.looksLikeReader) else {
      throw MissingReader(sentences: [DoctorMessage.noReader, DoctorFixMessage.plugInReader])
    }
    throw MissingReader(sentences: [device.noDriverMessage, DoctorFixMessage.findDriver(id: device.id)])
  }
}
