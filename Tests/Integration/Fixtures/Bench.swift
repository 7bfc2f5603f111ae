import FingerKeyDBus
import FingerKeySystem
import FingerKeyTestSupport
import Fprint
import Glibc
import Testing

let nobody: UInt32 = 65534
let repository = "/" + #filePath.split(separator: "/").dropLast(4).joined(separator: "/")

/// One test's own bus, with the real polkitd and the real fprintd on virtual readers.
@EventLoop
final class Bench {
  /// More at once would only starve each other into time-outs.
  private static var free = 6
  private static var queue: [CheckedContinuation<Void, Never>] = []

  let folder: Folder
  private(set) var polkitd: Child?
  private(set) var fprintd: Child?
  private var daemon: Child?
  private var connections: [Bus] = []

  var address: String { "unix:path=" + folder["bus"] }
  var client: Fprintd { Fprintd(busAddress: address) }
  var chip: VirtualReader { reader(.chip) }

  /// With `readers` nil, fprintd is not started.
  static func run(readers: [VirtualReader.Model]? = [.chip], _ body: @EventLoop (Bench) async throws -> Void)
    async throws
  {
    if free > 0 { free -= 1 } else { await withCheckedContinuation { queue.append($0) } }
    defer { if queue.isEmpty { free += 1 } else { queue.removeFirst().resume() } }
    let bench = try Bench()
    defer {
      for connection in bench.connections { connection.close() }
      for child in [bench.fprintd, bench.polkitd, bench.daemon] { child?.kill() }
      try? bench.folder.remove("")
    }
    try await bench.startBus()
    if let readers { try await bench.startFprintd(readers) }
    try await body(bench)
  }

  private init() throws { folder = try Folder() }

  func reader(_ model: VirtualReader.Model) -> VirtualReader { VirtualReader(path: folder["readers/\(model)"]) }

  func connect() throws -> Bus {
    let bus = try Bus(address: address)
    connections.append(bus)
    return bus
  }

  func startFprintd(_ readers: [VirtualReader.Model], as uid: UInt32? = nil) async throws {
    if polkitd == nil {
      polkitd = try await start(["/usr/lib/polkit-1/polkitd", "--no-debug"], owning: "org.freedesktop.PolicyKit1")
    }
    // The list of drivers, under its old and its new name, keeps fprintd away from this machine's own reader.
    let drivers = "virtual_device:virtual_device_storage"
    var environment = [
      "STATE_DIRECTORY": folder["prints"], "FP_DRIVERS_WHITELIST": drivers, "FP_DRIVERS_ALLOWLIST": drivers,
    ]
    for model in readers { environment[model.rawValue] = reader(model).path }
    fprintd = try await start(
      ["/usr/libexec/fprintd", "--no-timeout"], owning: "net.reactivated.Fprint", environment, as: uid)
  }

  /// Runs a program to its end as `uid`, and returns what it printed.
  func output(of command: [String], as uid: UInt32) async throws -> String {
    let path = folder["output"]
    unlink(path)
    try await EventLoop.offload { _ = try Child(command, as: uid, output: path).wait() }
    return try text(of: "output")
  }

  private func text(of name: String) throws -> String { String(decoding: try folder.read(name), as: UTF8.self) }

  private func start(
    _ command: [String], owning name: String, _ environment: [String: String] = [:], as uid: UInt32? = nil
  )
    async throws -> Child
  {
    let (bus, arrival) = (try connect(), Mailbox<Bool>())
    try bus.watchOwners("arg0='\(name)'") { _, owner in if !owner.isEmpty { arrival.post(true) } }
    try await bus.call("GetId", on: .driver)
    defer { bus.close() }
    let environment = environment.merging(["DBUS_SYSTEM_BUS_ADDRESS": address]) { $1 }
    let child = try Child(command, environment: environment, as: uid, output: folder["log"])
    let hasStarted = await arrival.next(until: timeSinceBoot() + .seconds(30)) != nil
    if !hasStarted { child.kill() }
    try #require(hasStarted, "\(command[0]) did not start: \((try? text(of: "log")) ?? "")")
    return child
  }

  private func startBus() async throws {
    for name in ["prints", "readers", "state"] { try folder.make(name) }
    try folder.write(configuration.utf8, to: "bus.conf")
    try #require(chmod(folder.path, 0o711) == 0 && mkfifo(folder["ready"], 0o600) == 0)
    let (pipe, ready) = (open(folder["ready"], O_RDWR | O_CLOEXEC), Mailbox<Bool>())
    let watch = Watch(readable: pipe) { ready.post(true) }
    defer {
      watch?.cancel()
      close(pipe)
    }
    let command = "exec dbus-daemon --nofork --nosyslog --config-file=\"$0/bus.conf\" --print-address >\"$0/ready\""
    daemon = try Child(["sh", "-c", command, folder.path], output: folder["log"])
    let hasStarted = await ready.next(until: timeSinceBoot() + .seconds(30)) != nil
    try #require(hasStarted, "dbus-daemon did not start: \((try? text(of: "log")) ?? "")")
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
      <!-- For the tests of sleep, and of an fprintd that is not root. -->
      <policy user="root"><allow own="org.freedesktop.login1"/></policy>
      <policy user="\(nobody)"><allow own="net.reactivated.Fprint"/></policy>
    </busconfig>
    """
  }
}
