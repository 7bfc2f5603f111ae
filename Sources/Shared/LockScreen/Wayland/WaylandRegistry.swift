import FingerKeySystem

/// The global objects that a compositor offers on one connection (`wl_registry`).
@EventLoop
struct WaylandRegistry {
  /// A global object that the connection can use.
  struct BoundGlobal {
    let object: UInt32
    let version: UInt32
  }

  private static let syncOpcode: UInt16 = 0
  private static let getRegistryOpcode: UInt16 = 1
  private static let bindOpcode: UInt16 = 0
  private static let globalEventOpcode: UInt16 = 0
  /// A compositor has about a hundred globals.
  private static let mostGlobals: Int = 1024

  private let connection: WaylandConnection
  private let object: UInt32
  /// The arguments of each event `global`: a number that names it, its interface as a string, and its version.
  private var announcements: [[UInt32]] = []

  /// Fails if the compositor has not listed its globals by the deadline.
  init?(on connection: WaylandConnection, until deadline: Duration) async {
    self.connection = connection
    object = connection.newObject()
    // The compositor answers requests in order, so the answer to `sync` marks the end of the list.
    let endOfList = connection.newObject()
    let display = WaylandConnection.display
    connection.send(WaylandMessage(object: display, opcode: Self.getRegistryOpcode, arguments: [object]))
    connection.send(WaylandMessage(object: display, opcode: Self.syncOpcode, arguments: [endOfList]))

    while let event = await connection.nextEvent(until: deadline) {
      if event.object == endOfList { return }
      guard event.object == object, event.opcode == Self.globalEventOpcode else { continue }
      guard announcements.count < Self.mostGlobals else { return nil }
      announcements.append(event.arguments)
    }
    return nil
  }

  /// Binds the first global of an interface, in the newest version that both sides know.
  func bind(_ interface: String, upToVersion newestVersion: UInt32) -> BoundGlobal? {
    let interfaceWords = WaylandMessage.words(ofString: interface)
    let announcement = announcements.first { $0.dropFirst().dropLast().elementsEqual(interfaceWords) }
    guard let name = announcement?.first, let offeredVersion = announcement?.last else { return nil }

    let global = BoundGlobal(object: connection.newObject(), version: min(offeredVersion, newestVersion))
    let arguments = [name] + interfaceWords + [global.version, global.object]
    connection.send(WaylandMessage(object: object, opcode: Self.bindOpcode, arguments: arguments))
    return global
  }
}
