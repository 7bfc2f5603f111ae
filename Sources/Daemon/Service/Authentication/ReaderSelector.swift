import FingerKeyCore
import FingerKeyDBus
import FingerKeyMessages
import FingerKeyPlatform
import FingerKeyProtocol
import FingerKeySystem
import Fprint

/// Finds the readers to scan on.
@EventLoop
struct ReaderSelector {
  /// The readers that suit a call, with the best first, or the reason why none does.
  typealias ReaderChoice = Result<[Reader], Refusal>

  let busAddress: String?
  let bus: Bus
  let platform: any Platform

  /// Connects to fprintd while the call is still being examined. That allows nothing, and only saves time.
  func connectEarly(for call: ActiveCall) {
    call.earlySession = try? OpeningSession(address: busAddress, interactive: false)
  }

  /// Connects to fprintd, and runs `body` with that connection and the choice.
  ///
  /// - Parameter alwaysListsPrints: Whether to ask fprintd for the user's prints even where the
  ///   choice does not depend on them.
  func withChoice(
    for call: IdentifiedCall,
    in state: RequestState,
    alwaysListsPrints: Bool = false,
    _ body: @EventLoop (FprintdSession, ReaderChoice) async throws(FprintError) -> Void
  ) async throws(FprintError) {
    let lidTask = EventLoop.start { await platform.isLidClosed(asking: bus) }
    try await FprintdSession.run(
      address: busAddress,
      interactive: false,
      earlySession: call.active.earlySession.take()
    ) { fprintd throws(FprintError) in
      let choice = try await choose(
        from: fprintd,
        for: call,
        in: state,
        isLidClosed: await lidTask.value,
        alwaysListsPrints: alwaysListsPrints)
      try await body(fprintd, choice)
    }
  }

  /// Whether the lid rules out every reader, as far as that is known without fprintd.
  func lidHidesEveryReader(under settings: Settings) async -> Bool {
    guard settings.dockedReaders.isEmpty else { return false }
    return await platform.isLidClosed(asking: bus)
  }

  private func choose(
    from fprintd: FprintdSession,
    for call: IdentifiedCall,
    in state: RequestState,
    isLidClosed: Bool,
    alwaysListsPrints: Bool
  ) async throws(FprintError) -> ReaderChoice {
    var readers = fprintd.readers
    if readers.isEmpty {
      return .failure(Refusal(.noReader))
    }

    if let wantedName = call.touchOptions.reader {
      readers = readers.filter { $0.name.containsIgnoringCase(wantedName) }
      if readers.isEmpty {
        return .failure(Refusal(.noReader, ServiceMessage.noReaderWithName(name: wantedName)))
      }
    }

    // open-fprintd lets any user supply the matches, and keeps no print store.
    let canCheckPrints = !fprintd.isOpenFprintd && state.hasStoredPrints
    // Listing prints costs two polkit checks. In the usual case `ActivePrompt` does it during the
    // scan instead.
    let isUsualCase = readers.count == 1 && canCheckPrints && !isLidClosed
    if alwaysListsPrints || !isUsualCase {
      readers = try await readersWithPrints(of: call.owner.name, among: readers, in: fprintd)
      if readers.isEmpty {
        return .failure(Refusal(.notEnrolled))
      }
    }

    if isLidClosed {
      readers = readers.filter { state.settings.isDocked($0) }
      if readers.isEmpty {
        return .failure(Refusal(.lidClosed))
      }
    }

    guard canCheckPrints else {
      return .failure(state.explain(Refusal(.enrollmentUnknown)))
    }
    let preferred = readers.filter { state.settings.prefers($0) }
    let others = readers.filter { !state.settings.prefers($0) }
    return .success(preferred + others)
  }

  /// One reader's fault is thrown only if no other reader has prints.
  private func readersWithPrints(
    of user: String,
    among readers: [Reader],
    in fprintd: FprintdSession
  ) async throws(FprintError) -> [Reader] {
    var found: [Reader] = []
    var fault: FprintError?
    for reader in readers {
      do {
        let prints = try await fprintd.prints(of: user, on: reader)
        if !prints.isEmpty {
          found.append(reader)
        }
      } catch {
        guard error.concernsOneReader else { throw error }
        fault = error
      }
    }
    if found.isEmpty, let fault { throw fault }
    return found
  }
}

extension Settings {
  /// Whether the reader can be reached while the lid is closed.
  fileprivate func isDocked(_ candidate: Reader) -> Bool {
    dockedReaders.contains { candidate.name.containsIgnoringCase($0) }
  }

  fileprivate func prefers(_ candidate: Reader) -> Bool {
    guard let reader else { return false }
    return candidate.name.containsIgnoringCase(reader)
  }
}
