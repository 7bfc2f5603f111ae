import FingerKey
import FingerKeyJSON
import FingerKeyMessages
import FingerKeySystem

/// `stats`, which shows how well the finger has worked.
@EventLoop
struct StatsCommand {
  let context: CommandContext

  func run() async throws {
    let figures = try await context.client.statistics()
    let lines = Layout.columns(rows(for: figures))
    try context.console.result(lines: lines, json(for: figures))
  }

  private func rows(for figures: Statistics) -> [[String]] {
    [
      row(
        ActivityMessage.periodHeading,
        value: ActivityMessage.valueHeading.text,
        aim: ActivityMessage.aimHeading),
      row(ActivityMessage.matches, value: String(figures.matches)),
      row(ActivityMessage.misses, value: String(figures.misses)),
      row(
        ActivityMessage.successRate,
        value: figures.successRate.map(percent),
        aim: ActivityMessage.percent(number: "99")),
      row(
        ActivityMessage.missRate,
        value: figures.missesPer100Matches.map(Layout.decimal),
        aim: ActivityMessage.under(number: 5)),
      row(
        ActivityMessage.fingerShare,
        value: figures.fingerShare.map(percent),
        aim: ActivityMessage.percent(number: "80")),
      row(
        ActivityMessage.fallbackShare,
        value: figures.fallbackShare.map(percent),
        aim: ActivityMessage.underPercent(number: 10)),
      row(
        ActivityMessage.meanTime,
        value: figures.meanSeconds.map(seconds),
        aim: ActivityMessage.underSeconds(number: 2)),
    ]
  }

  private func row(_ label: Message, value: String?, aim: Message? = nil) -> [String] {
    [label.text, value ?? Layout.emptyCell, aim?.text ?? ""]
  }

  private func percent(_ share: Double) -> String {
    ActivityMessage.percent(number: Layout.decimal(share * 100)).text
  }

  private func seconds(_ value: Double) -> String {
    ActivityMessage.seconds(number: Layout.decimal(value)).text
  }

  /// A ratio that is not known is `null`, and is not left out.
  private func json(for figures: Statistics) -> JSON {
    [
      "matches": figures.matches,
      "misses": figures.misses,
      "failures": figures.failures,
      "fallbacks": figures.fallbacks,
      "finger_sign_ins": figures.fingerSignIns,
      "password_sign_ins": figures.passwordSignIns,
      "success_rate": JSON(figures.successRate),
      "misses_per_100_matches": JSON(figures.missesPer100Matches),
      "finger_share": JSON(figures.fingerShare),
      "fallback_share": JSON(figures.fallbackShare),
      "mean_seconds": JSON(figures.meanSeconds),
    ]
  }
}
