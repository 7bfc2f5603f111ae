import FingerKey
import FingerKeyCommandSyntax
import FingerKeyJSON
import FingerKeySystem

/// `log` and `stats`.
@EventLoop
struct ActivityCommands {
  let context: CommandContext

  func log() async throws {
    let events = try await context.client.log(limit: context.invocation.number(.limit) ?? 50)
    let rows: [(cells: [String], json: JSON)] = events.map { event in
      let cells = [
        Layout.date(event.time, withSeconds: true), Self.spoken(event),
        event.app ?? event.service ?? event.kind?.rawValue ?? "-", event.reason ?? "-", event.program,
      ]
      let json: JSON = [
        "time": event.time, "event": event.name, "kind": event.kind?.rawValue, "service": event.service,
        "app": event.app, "reason": event.reason, "program": event.program,
      ]
      return (cells, json)
    }
    try context.console.table(["TIME", "EVENT", "FOR", "REASON", "ASKED BY"], rows, ifEmpty: "Nothing is logged yet.")
  }

  func stats() async throws {
    let figures = try await context.client.statistics()
    func percent(_ share: Double?) -> String { share.map { Layout.decimal($0 * 100) + "%" } ?? "-" }
    let rows = [
      ["LAST 30 DAYS", "VALUE", "AIM"],
      ["Matches", "\(figures.matches)"],
      ["Misses", "\(figures.misses)"],
      ["Success rate", percent(figures.successRate), "99%"],
      ["Misses per 100 matches", figures.missesPer100Matches.map(Layout.decimal) ?? "-", "under 5"],
      ["Sign-ins by finger", percent(figures.fingerShare), "80%"],
      ["Prompts without a match", percent(figures.fallbackShare), "under 10%"],
      ["Mean time to a match", figures.meanSeconds.map { Layout.decimal($0) + " s" } ?? "-", "under 2 s"],
    ]
    let json: JSON = [
      "matches": figures.matches, "misses": figures.misses, "failures": figures.failures,
      "fallbacks": figures.fallbacks, "finger_sign_ins": figures.fingerSignIns,
      "password_sign_ins": figures.passwordSignIns, "success_rate": JSON(figures.successRate),
      "misses_per_100_matches": JSON(figures.missesPer100Matches), "finger_share": JSON(figures.fingerShare),
      "fallback_share": JSON(figures.fallbackShare), "mean_seconds": JSON(figures.meanSeconds),
    ]
    try context.console.result(Layout.columns(rows).joined(separator: "\n"), json)
  }

  private static func spoken(_ event: AuditEvent) -> String {
    switch event.name {
    case "biometric_login_success": "match"
    case "biometric_login_failed" where event.reason == "no-match": "miss"
    case "biometric_enabled" where event.kind == .token: "stored"
    case "biometric_disabled" where event.kind == .token: "deleted"
    case "biometric_invalidated": "revoked"
    case "fallback_to_password": "fell back"
    default: event.name.split(separator: "_").drop { $0 == "biometric" }.joined(separator: " ")
    }
  }
}
