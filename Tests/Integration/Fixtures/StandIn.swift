import CFingerKeySystemd
import FingerKeySystem
import Fprint

@testable import FingerKeyDBus

/// A scripted fprintd with one reader, for what the real one cannot be made to do.
@EventLoop
final class StandIn {
  static let name = "net.reactivated.Fprint"
  static let device = BusTarget(name: name, path: "/net/reactivated/Fprint/Device/0", interface: name + ".Device")

  /// Runs just before a method is answered.
  var before: [String: @EventLoop () throws -> Void] = [:]
  /// Runs once a scan has been confirmed and announced.
  var whenArmed: @EventLoop () throws -> Void = {}
  /// The last part of the error's name, for methods that are to fail.
  var errors: [String: String] = [:]
  var announcesScans = true
  /// The manager then leaves its calls unanswered, as fprintd does while its main loop hangs.
  var isHung = false
  var fingers = ["right-index-finger"]
  private(set) var calls: [String] = []
  private(set) var claimer = ""
  let bus: Bus

  init(on bench: Bench, isOpenFprintd: Bool = false) async throws {
    bus = try bench.connect()
    let manager = BusTarget(name: Self.name, path: "/net/reactivated/Fprint/Manager", interface: Self.name + ".Manager")
    let extra: [BusMember] = isOpenFprintd ? [.method("RegisterDevice", ["device": "o"])] : []
    try bus.export([.method("GetDevices", [:], gives: ["devices": "ao"])] + extra, as: manager) {
      if !self.isHung { $0.reply([.array(of: "o", [.objectPath(Self.device.path)])]) }
    }
    let methods: [BusMember] =
      [.method("ListEnrolledFingers", ["user": "s"], gives: ["fingers": "as"])]
      + ["Claim", "VerifyStart", "EnrollStart", "DeleteEnrolledFinger"].map { .method($0, ["name": "s"]) }
      + ["Release", "VerifyStop", "EnrollStop"].map { .method($0, [:]) }
    try bus.export(methods, as: Self.device) { self.answer($0) }
    try await bus.requestName(Self.name)
  }

  func emit(_ member: String, _ values: BusValue...) throws { try bus.broadcast(member, from: Self.device, values) }

  func status(_ text: String, done: Bool = true) throws { try emit("VerifyStatus", .string(text), .bool(done)) }

  private func answer(_ call: IncomingCall) {
    calls.append(call.member)
    if call.member == "Claim" { claimer = call.sender }
    try? before[call.member]?()
    if let error = errors[call.member] { return call.fail(BusError(name: Self.name + ".Error." + error, message: "")) }
    call.reply(call.member == "ListEnrolledFingers" ? [.strings(fingers)] : [])
    guard call.member == "VerifyStart" else { return }
    if announcesScans { try? emit("VerifyFingerSelected", .string("any")) }
    // A moment later, as a finger would. The client may take the reply on another thread.
    EventLoop.start {
      await EventLoop.sleep(for: .milliseconds(50))
      try? self.whenArmed()
    }
  }
}

extension Bus {
  func blockUntilRouted() throws {
    let driver = BusTarget.driver
    let call = try RawMessage {
      sd_bus_message_new_method_call(pointer, &$0, driver.name, driver.path, driver.interface, "GetId")
    }
    try BusError.check(sd_bus_call(pointer, call.pointer, 0, nil, nil))
  }

  /// The product only ever addresses its signals.
  func broadcast(_ member: String, from source: BusTarget, _ values: [BusValue]) throws {
    let signal = try RawMessage { sd_bus_message_new_signal(pointer, &$0, source.path, source.interface, member) }
    try signal.append(values)
    try BusError.check(sd_bus_send(pointer, signal.pointer, nil))
  }
}

extension Desk {
  /// A stand-in, and a file in the print store for the finger that it lists.
  func standIn(isOpenFprintd: Bool = false) async throws -> StandIn {
    try bench.folder.write("print".utf8, to: "prints/alice/driver/0/7")
    return try await StandIn(on: bench, isOpenFprintd: isOpenFprintd)
  }
}
