import FingerKeyDBus
import FingerKeyPlatform
import FingerKeyProtocol
import FingerKeySystem
import Fprint

/// Finds the readers to scan on.
@EventLoop
struct ReaderSelector {
  let busAddress: String?
  let bus: Bus
  let host: any Platform

  /// Runs `body` with the readers that suit the request, the best first, or with the reason why none does.
  func withChoice<Value>(
    for request: IdentifiedCall, _ snapshot: RequestState, listsAlways: Bool = false,
    _ body: @EventLoop (Session, Result<[Reader], Refusal>) async throws(FprintError) -> Value
  ) async throws(FprintError) -> Value {
    let lid = EventLoop.start { await host.isLidClosed(asking: bus) }
    return try await Session.run(address: busAddress, interactive: false) { session throws(FprintError) in
      let choice = try await choose(in: session, for: request, snapshot, lidIsClosed: await lid.value, listsAlways)
      return try await body(session, choice)
    }
  }

  private func choose(
    in session: Session, for request: IdentifiedCall, _ snapshot: RequestState, lidIsClosed: Bool, _ listsAlways: Bool
  ) async throws(FprintError) -> Result<[Reader], Refusal> {
    guard !session.readers.isEmpty else { return .failure(Refusal(.noReader)) }
    var readers = session.readers
    if let wanted = request.options.text(.reader) {
      readers.removeAll { !$0.name.containsIgnoringCase(wanted) }
      if readers.isEmpty {
        return .failure(Refusal(.noReader, "No reader is called \(wanted); see `fingerkey readers`."))
      }
    }
    // Listing costs two polkit checks. In the usual case it is left to run beside the scan.
    let isTrusted = !session.isOpenFprintd && snapshot.enrollment?.prints.isEmpty == false
    if listsAlways || readers.count > 1 || lidIsClosed || !isTrusted {
      readers = try await withPrints(of: request.owner.name, among: readers, in: session)
      if readers.isEmpty { return .failure(Refusal(.notEnrolled)) }
    }
    if lidIsClosed {
      readers.removeAll { !snapshot.settings.dockedReaders.contains(where: $0.name.containsIgnoringCase) }
    }
    if readers.isEmpty { return .failure(Refusal(.lidClosed)) }
    guard isTrusted else { return .failure(snapshot.explained(Refusal(.enrollmentUnknown))) }
    let preferred = readers.filter { snapshot.settings.reader.map($0.name.containsIgnoringCase) ?? false }
    return .success(preferred + readers.filter { !preferred.contains($0) })
  }

  /// One reader's fault is thrown only if no other has prints.
  private func withPrints(of user: String, among readers: [Reader], in session: Session) async throws(FprintError)
    -> [Reader]
  {
    var found: [Reader] = []
    var fault: FprintError?
    for reader in readers {
      do {
        if try await !session.prints(of: user, on: reader).isEmpty { found.append(reader) }
      } catch {
        guard error.concernsOneReader else { throw error }
        fault = error
      }
    }
    if found.isEmpty, let fault { throw fault }
    return found
  }
}

extension Refusal {
  /// None of these is a miss.
  init(fprint error: FprintError) {
    switch error.kind {
    case .unavailable:
      self.init(.noReader, "fprintd is not installed or cannot start; use your password, and run `fingerkey doctor`.")
    case .noReader: self.init(.noReader)
    case .notEnrolled: self.init(.notEnrolled)
    case .busy: self.init(.busy)
    case .untrusted: self.init(.enrollmentUnknown)
    case .timedOut: self.init(.timedOut)
    case .cancelled: self.init(.cancelled)
    case .slept: self.init(.readerError, "The machine went to sleep; use your password, or try again.")
    case .stopped where error.frozen != nil: self.init(.readerError, error.message)
    case .stopped: self.init(.readerError, "fprintd stopped; use your password, or try again.")
    case .disconnected: self.init(.readerError, "The reader was disconnected or is too hot; use your password.")
    default: self.init(.readerError)
    }
  }
}
