import FingerKeyDBus
import FingerKeySystem
import FingerKeyTestSupport
import Fprint
import Glibc
import Testing

/// The uid of the account `nobody`.
let nobody: UInt32 = 65534
/// The top folder of the checkout.
let repository: String = "/" + #filePath.split(separator: "/").dropLast(4).joined(separator: "/")

/// One test's own bus, with the real polkitd and the real fprintd on virtual readers.
@EventLoop
final class Bench {
  private static let startTimeout: Duration = .seconds(30)
  /// More benches at once would only slow each other down until they time out.
  private static var freePlaces: Int = 6
  private static var waitingTests: [CheckedContinuation<Void, Never>] = []

  let folder: Folder
  private(set) var polkitd: TestProcess?
  private(set) var fprintd: TestProcess?
  private var busDaemon: TestProcess?
  private var connections: [Bus] = []

  var address: String { "unix:path=" + folder["bus"] }
  var client: Fprintd { Fprintd(busAddress: address) }
  var chip: VirtualReader { reader(.chip) }

  /// Runs `body` with a new bench. If `readers` is nil, fprintd is not started.
  static func run(
    readers: [VirtualReader.Model]? = [.chip],
    _ body: @EventLoop (Bench) async throws -> Void
  ) async throws {
    await takePlace()
    defer { releasePlace() }
    let bench = try Bench()
    defer { bench.tearDown() }
    try await bench.startBus()
    if let readers {
      try await bench.startFprintd(readers)
    }
    try await body(bench)
  }

  private init() throws {
    folder = try Folder()
  }

  func reader(_ model: VirtualReader.Model) -> VirtualReader {
    VirtualReader(path: folder["readers/\(model)"])
  }

  /// Opens a connection that is closed when the test ends.
  func connect() throws -> Bus {
    let bus = try Bus(address: address)
    connections.append(bus)
    return bus
  }

  func startFprintd(_ readers: [VirtualReader.Model], as uid: UInt32? = nil) async throws {
    if polkitd == nil {
      polkitd = try await start(
        ["/usr/lib/polkit-1/polkitd", "--no-debug"],
        owning: "org.freedesktop.PolicyKit1")
    }
    // The list of drivers keeps fprintd away from this machine's own reader. The variable has an old
    // and a new name.
    let drivers = "virtual_device:virtual_device_storage"
    var environment = [
      "STATE_DIRECTORY": folder["prints"],
      "FP_DRIVERS_WHITELIST": drivers,
      "FP_DRIVERS_ALLOWLIST": drivers,
    ]
    for model in readers {
      environment[model.rawValue] = reader(model).path
    }
    fprintd = try await start(
      ["/usr/libexec/fprintd", "--no-timeout"],
      owning: "net.reactivated.Fprint",
      environment: environment,
      as: uid)
  }

  /// Runs a program to its end as `uid`, and returns what it printed.
  func output(of command: [String], as uid: UInt32) async throws -> String {
    let path = folder["output"]
    unlink(path)
    try await EventLoop.offload {
      _ = try TestProcess(command, as: uid, output: path).wait()
    }
    return try text(of: "output")
  }

  private static func takePlace() async {
    if freePlaces > 0 {
      freePlaces -= 1
    } else {
      await withCheckedContinuation { waitingTests.append($0) }
    }
  }

  private static func releasePlace() {
    if waitingTests.isEmpty {
      freePlaces += 1
    } else {
      waitingTests.removeFirst().resume()
    }
  }

  private func tearDown() {
    for connection in connections {
      connection.close()
    }
    fprintd?.kill()
    polkitd?.kill()
    busDaemon?.kill()
    try? folder.remove("")
  }

  private func text(of name: String) throws -> String {
    String(decoding: try folder.read(name), as: UTF8.self)
  }

  /// What the started programs have printed.
  private var log: String {
    (try? text(of: "log")) ?? ""
  }

  /// Starts a program on this bus, and waits until it owns `name`.
  private func start(
    _ command: [String],
    owning name: String,
    environment: [String: String] = [:],
    as uid: UInt32? = nil
  ) async throws -> TestProcess {
    let bus = try connect()
    defer { bus.close() }
    let arrival = Mailbox<Bool>()
    try bus.watchOwners("arg0='\(name)'") { _, owner in
      if !owner.isEmpty { arrival.post(true) }
    }
    // After this reply, the bus has added the match rule.
    try await bus.call("GetId", on: .messageBus)

    var fullEnvironment = environment
    fullEnvironment["DBUS_SYSTEM_BUS_ADDRESS"] = address
    let process = try TestProcess(
      command,
      environment: fullEnvironment,
      as: uid,
      output: folder["log"])
    let hasStarted = await arrival.next(until: timeSinceBoot() + Self.startTimeout) != nil
    if !hasStarted { process.kill() }
    try #require(hasStarted, "\(command[0]) did not start: \(log)")
    return process
  }

  private func startBus() async throws {
    for name in ["prints", "readers", "state"] {
      try folder.make(name)
    }
    try folder.write(configuration.utf8, to: "bus.conf")
    try #require(chmod(folder.path, 0o711) == 0)

    // dbus-daemon prints its address into this pipe once it listens.
    try #require(mkfifo(folder["ready"], 0o600) == 0)
    let pipe = open(folder["ready"], O_RDWR | O_CLOEXEC)
    defer { close(pipe) }
    let ready = Mailbox<Bool>()
    let watch = Watch(readable: pipe) { ready.post(true) }
    defer { watch?.cancel() }

    let script = """
      exec dbus-daemon --nofork --nosyslog --config-file="$0/bus.conf" --print-address >"$0/ready"
      """
    busDaemon = try TestProcess(["sh", "-c", script, folder.path], output: folder["log"])
    let hasStarted = await ready.next(until: timeSinceBoot() + Self.startTimeout) != nil
    try #require(hasStarted, "dbus-daemon did not start: \(log)")
  }

  /// As on a system bus, nobody may own a name or call a method unless an included policy says so.
  private var configuration: String {
    """
    <busconfig>
      <listen>\(address)</listen>
      <auth>EXTERNAL</auth>
      <policy context="default">
        <allow user="*"/>
        <allow send_type="signal"/>
        <allow send_requested_reply="true" send_type="method_return"/>
        <allow send_requested_reply="true" send_type="error"/>
        <allow receive_sender="*"/>
        <allow send_destination="org.freedesktop.DBus"/>
      </policy>
      <include>/usr/share/dbus-1/system.d/org.freedesktop.PolicyKit1.conf</include>
      <include>/usr/share/dbus-1/system.d/net.reactivated.Fprint.conf</include>
      <include>\(repository)/dbus-policy/org.fingerkey.Service1.conf</include>
      <!-- For the tests of sleep, of Mutter's idle monitor, of passkeys, and of an fprintd that is not root. -->
      <policy user="root">
        <allow own="org.fingerkey.Passkeys1"/>
        <allow send_destination="org.fingerkey.Passkeys1"/>
        <allow own="org.gnome.Mutter.IdleMonitor"/>
        <allow send_destination="org.gnome.Mutter.IdleMonitor"/>
      </policy>
      <policy user="root"><allow own="org.freedesktop.login1"/></policy>
      <policy user="\(nobody)"><allow own="net.reactivated.Fprint"/></policy>
    </busconfig>
    """
  }
}
