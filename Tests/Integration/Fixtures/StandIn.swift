import FingerKeyDBus
import FingerKeySystem
import Fprint

/// A scripted fprintd with one reader, for what the real one cannot be made to do.
@EventLoop
final class StandIn {
  static let name: String = "net.reactivated.Fprint"
  static let device: BusTarget = BusTarget(
    name: name,
    path: "/net/reactivated/Fprint/Device/0",
    interface: name + ".Device")
  private static let manager: BusTarget = BusTarget(
    name: name,
    path: "/net/reactivated/Fprint/Manager",
    interface: name + ".Manager")
  private static let deviceMethods: [BusMember] = [
    .method("ListEnrolledFingers", ["user": "s"], returning: ["fingers": "as"]),
    .method("Claim", ["name": "s"]),
    .method("VerifyStart", ["name": "s"]),
    .method("EnrollStart", ["name": "s"]),
    .method("DeleteEnrolledFinger", ["name": "s"]),
    .method("Release", [:]),
    .method("VerifyStop", [:]),
    .method("EnrollStop", [:]),
  ]

  /// For each method, what runs just before it is answered.
  var before: [String: @EventLoop () throws -> Void] = [:]
  /// Runs once a scan has been confirmed and announced.
  var whenArmed: @EventLoop () throws -> Void = {}
  /// For each method that is to fail, the last part of the error's name.
  var errors: [String: String] = [:]
  var announcesScans: Bool = true
  /// Whether the manager leaves its calls unanswered, as fprintd does while its main loop hangs.
  var isHung: Bool = false
  var fingers: [String] = ["right-index-finger"]
  /// The device's methods that have been called, in order.
  private(set) var calls: [String] = []
  /// The connection that last claimed the reader.
  private(set) var claimer: String = ""
  let bus: Bus

  init(on bench: Bench, isOpenFprintd: Bool = false) async throws {
    bus = try bench.connect()
    var managerMethods: [BusMember] = [.method("GetDevices", [:], returning: ["devices": "ao"])]
    if isOpenFprintd {
      managerMethods.append(.method("RegisterDevice", ["device": "o"]))
    }
    try bus.export(managerMethods, as: Self.manager) { self.answerAsManager($0) }
    try bus.export(Self.deviceMethods, as: Self.device) { self.answerAsDevice($0) }
    try await bus.requestName(Self.name)
  }

  func emit(_ member: String, _ values: BusValue...) throws {
    try bus.broadcast(member, from: Self.device, values)
  }

  func status(_ text: String, done: Bool = true) throws {
    try emit("VerifyStatus", .string(text), .bool(done))
  }

  private func answerAsManager(_ call: IncomingCall) {
    if isHung { return }
    call.reply([.array(of: "o", [.objectPath(Self.device.path)])])
  }

  private func answerAsDevice(_ call: IncomingCall) {
    calls.append(call.member)
    if call.member == "Claim" {
      claimer = call.sender
    }
    try? before[call.member]?()
    if let error = errors[call.member] {
      call.fail(BusError(name: "\(Self.name).Error.\(error)", message: ""))
      return
    }
    switch call.member {
    case "ListEnrolledFingers":
      call.reply([.strings(fingers)])
    case "VerifyStart":
      call.reply([])
      arm()
    default:
      call.reply([])
    }
  }

  private func arm() {
    if announcesScans {
      try? emit("VerifyFingerSelected", .string("any"))
    }
    // A real finger also comes a moment later. The client may take the reply on another thread.
    EventLoop.start {
      await EventLoop.sleep(for: .milliseconds(50))
      try? self.whenArmed()
    }
  }
}

extension Desk {
  /// Starts a stand-in, and puts a file for the finger that it lists into the print store.
  func standIn(isOpenFprintd: Bool = false) async throws -> StandIn {
    try bench.folder.write("print".utf8, to: "prints/alice/driver/0/7")
    return try await StandIn(on: bench, isOpenFprintd: isOpenFprintd)
  }
}
