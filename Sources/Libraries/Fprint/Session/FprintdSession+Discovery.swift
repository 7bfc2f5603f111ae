import FingerKeyDBus
import FingerKeyMessages
import FingerKeySystem

extension FprintdSession {
  /// The time-out of the first call, for which the bus may have to start fprintd.
  private static let startTimeout: Duration = .seconds(15)
  /// If logind does not answer in this time, the machine counts as awake.
  private static let sleepQueryTimeout: Duration = .milliseconds(500)
  private static let rootUID: Int = 0

  /// Finds fprintd's process, checks that it can be trusted, and lists its readers.
  ///
  /// Calls that do not depend on each other are all sent before the first reply is awaited.
  func discover() async throws(FprintError) {
    // The subscriptions come first, so that no change after the answers below is missed.
    do {
      try subscribeToSignals()
    } catch {
      throw FprintError(.unavailable)
    }

    let logindCall = bus.start("GetNameOwner", on: .messageBus, [.string(BusTarget.logind.name)])
    let devicesCall = bus.start(
      FprintdBus.getDevices,
      on: FprintdBus.manager(at: FprintdBus.name),
      timeout: Self.startTimeout)
    let logindReply = try? await logindCall.reply()
    logindOwner = logindReply?[0]?.string
    sleepQuery = logindOwner.map(startSleepQuery)
    let devicesReply: BusMessage
    do {
      devicesReply = try await devicesCall.reply()
    } catch {
      throw Self.errorForFirstCall(error)
    }

    // From here on the session uses only the process that answered, even if another one takes fprintd's name.
    fprintdOwner = devicesReply.sender
    let uidCall = bus.start("GetConnectionUnixUser", on: .messageBus, [.string(fprintdOwner)])
    let manager = FprintdBus.manager(at: fprintdOwner)
    let interfaceCall = bus.start("Introspect", on: manager.with(interface: BusTarget.introspectable))
    let paths = devicesReply[0]?.strings ?? []
    let propertyCalls = paths.map { startReadingProperties(at: $0) }

    // A process that is not root could be any user's, and could report any match.
    let uidReply = try await reply(to: uidCall)
    guard uidReply[0]?.integer == Self.rootUID else {
      throw FprintError(.untrusted)
    }

    let interfaceReply = try await reply(to: interfaceCall)
    isOpenFprintd = Self.mayBeOpenFprintd(interface: interfaceReply[0]?.string)

    for (path, propertyCall) in zip(paths, propertyCalls) {
      do {
        let propertyReply = try await reply(to: propertyCall)
        addReader(at: path, DeviceProperties(propertyReply[0]))
      } catch {
        // A reader that was unplugged after it was listed is left out.
        guard error.kind == .noReader else { throw error }
      }
    }
  }

  /// Finds the same reader in this session. `wanted` may come from an earlier fprintd process.
  func find(_ wanted: Reader) throws(FprintError) -> Reader {
    guard let reader = readers.first(where: { isSameDevice($0, as: wanted) }) else {
      throw FprintError(.noReader)
    }
    return reader
  }

  private func startSleepQuery(to logindOwner: String) -> PendingCall {
    let logind = BusTarget.logind
    return bus.start(
      "Get",
      on: BusTarget(name: logindOwner, path: logind.path, interface: BusTarget.properties),
      [.string(logind.interface), .string("PreparingForSleep")],
      timeout: Self.sleepQueryTimeout)
  }

  private func isSameDevice(_ reader: Reader, as wanted: Reader) -> Bool {
    // A path has a meaning only for the process that gave it.
    if wanted.owner == fprintdOwner { return reader.path == wanted.path }
    guard reader.name == wanted.name else { return false }
    return reader.ordinal == wanted.ordinal
  }

  private func addReader(at path: String, _ properties: DeviceProperties) {
    // A client names the reader to the service, so both must have the same name for it.
    let reportedName = properties.name ?? ReaderMessage.unnamedReader.english
    let name = FprintdBus.printableName(reportedName)
    let reader = Reader(
      name: name,
      isSwipe: properties.isSwipe,
      path: path,
      owner: fprintdOwner,
      ordinal: readers.count { $0.name == name })
    readers.append(reader)
  }

  private static func errorForFirstCall(_ error: BusError) -> FprintError {
    if error == .cancelled { return FprintError(.cancelled) }
    // The bus reports this when fprintd exits after it has received our call.
    if error.standardError == .noReply { return FprintError(.stopped) }
    return FprintError(.unavailable)
  }

  private static func mayBeOpenFprintd(interface description: String?) -> Bool {
    // Without a description, nothing shows that this is the real fprintd.
    guard let description else { return true }
    return description.containsIgnoringCase(FprintdBus.openFprintdMethod)
  }
}
