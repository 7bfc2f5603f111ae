import FingerKeySystem

@testable import FingerKeyTesting

/// Every test in this folder runs against both services, so that an app's tests with the scripted
/// service say the truth about the real one. Where the two differ, the real service is right.
enum Implementation: CaseIterable {
  case real
  case scripted

  @EventLoop
  func run(_ body: @EventLoop (any ServiceUnderTest) async throws -> Void) async throws {
    switch self {
    case .real: try await Desk.run { try await body($0) }
    case .scripted: try await body(ScriptedDesk())
    }
  }
}

/// The scripted service, set up like `Desk`.
@EventLoop
private final class ScriptedDesk: ServiceUnderTest {
  private let service: ScriptedService = ScriptedService()

  init() {
    service.hasTPM = false
  }

  var client: Client { service.client }
  var accountPassword: Secret { service.accountPassword }

  /// Steps that an earlier, refused call did not use are dropped.
  func prepareReader(for fingers: [String]) {
    let touches: [ScriptedService.Step] = fingers.map { $0 == "index" ? .match : .miss }
    service.withState { $0.steps = touches + [.wait] }
  }

  func present(_ finger: String) {}

  func passTime(seconds: Int) {
    service.advance(by: .seconds(seconds))
  }

  func turnOffInSettings() {
    service.isAllowed = false
  }

  func removeReader() {
    service.hasReader = false
  }

  func enrollLeftThumb() {
    service.fingers.insert(.leftThumb)
  }

  func revokeAll() {
    service.revokeAll()
  }
}
