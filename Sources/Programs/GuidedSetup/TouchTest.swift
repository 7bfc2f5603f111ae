import FingerKey
import FingerKeyProtocol
import FingerKeySystem
import Glibc

/// Tells from the audit trail how a PAM host has let the user in. Its exit code is the same in every case.
package struct TouchTest: Sendable {
  package enum WayIn: Sendable {
    case touch
    case password
    /// The host has not used fingerkey, as sudo does not with NOPASSWD.
    case unknown
  }

  /// A program that does nothing, for the host to run.
  package static let harmlessProgram: String = "/bin/true"

  /// An event appears in the journal a moment after it has happened.
  private static let journalPatience: Duration = .seconds(2)
  private static let journalInterval: Duration = .milliseconds(100)

  /// The host's PAM service. A sign-in elsewhere at the same time proves nothing about it.
  private let service: String
  /// Seconds since 1970.
  private let startTime: Int
  /// How many sign-ins there were in that second, before the test.
  private let earlierCount: Int

  /// Call this before the host is started.
  package static func begin(service: String) async -> TouchTest {
    let now = time(nil)
    let earlier = await signIns(to: service, since: now)
    return TouchTest(service: service, startTime: now, earlierCount: earlier.count)
  }

  /// Call this after the host has succeeded.
  @EventLoop
  package func wayIn() async -> WayIn {
    let deadline = timeSinceBoot() + Self.journalPatience
    while timeSinceBoot() < deadline, !Task.isCancelled {
      let signIns = await Self.signIns(to: service, since: startTime)
      if let latest = signIns.dropFirst(earlierCount).last { return latest }
      await EventLoop.sleep(for: Self.journalInterval)
    }
    return .unknown
  }

  private static func signIns(to service: String, since startTime: Int) async -> [WayIn] {
    let events = (try? await Client().log()) ?? []
    let eventsOfHost = events.filter { $0.service == service && $0.time >= startTime }
    return eventsOfHost.compactMap { event in
      if event.name == AuditEventName.match.rawValue { return .touch }
      if event.name == AuditEventName.passwordSignIn.rawValue { return .password }
      return nil
    }
  }
}
