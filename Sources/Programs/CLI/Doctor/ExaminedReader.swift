import FingerKeySystem
import Fprint

/// What the doctor has found out about one reader.
struct ExaminedReader {
  /// The user's prints. There are none if they could not be listed.
  var prints: ReaderPrints
  /// The error from listing the prints or from opening the reader.
  var fault: FprintError?

  var name: String { prints.reader.name }

  var hasFingers: Bool { !prints.fingers.isEmpty }

  /// Whether a sign-in could use this reader.
  var isUsable: Bool { fault == nil && hasFingers }

  /// Lists the prints and opens the reader. `user` is nil for the caller.
  @EventLoop
  static func examine(_ reader: Reader, for user: String?, in session: FprintdSession) async -> ExaminedReader {
    var examined = ExaminedReader(prints: ReaderPrints(reader: reader))
    do throws(FprintError) {
      examined.prints = try await session.prints(of: user, on: reader)
      // Only a claim shows that a reader is busy or stuck. This one starts no scan, and is released at once.
      try await session.withClaim(ofFirstFree: [reader], for: user) { _ in }
    } catch {
      examined.fault = error
    }
    return examined
  }
}
