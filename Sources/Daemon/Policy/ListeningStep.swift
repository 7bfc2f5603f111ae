/// What a lock screen that keeps listening does next, so that its reader never overheats.
package enum ListeningStep: Equatable, Sendable {
  case scan(for: Duration)
  /// Wait this long, and then ask again.
  case cool(for: Duration)
  /// Wait until the user does something.
  case rest

  /// The pause between two short turns. With it, the temperature settles near `unattendedLimit`.
  package static let pauseBetweenTurns: Duration = .seconds(12)
  private static let shortTurn: Duration = .seconds(4)
  /// How long the user counts as present after a sign of activity.
  private static let attentionSpan: Duration = .seconds(30)
  /// The highest temperature while nobody is known to be there.
  private static let unattendedLimit: Double = 0.5
  /// The highest temperature of all. A further scan of 30 s reaches 0.704, and the cut-off is 0.731.
  private static let attendedLimit: Double = 0.65

  /// - Parameters:
  ///   - heat: The reader's heat.
  ///   - now: The time on the clock of `ReaderHeat`.
  ///   - lastActivity: When the user was last known to be there.
  ///   - activityIsReported: Whether a program will report the user's next activity.
  package init(
    heat: ReaderHeat,
    now: Duration,
    lastActivity: Duration,
    activityIsReported: Bool
  ) {
    let attentionLeft = lastActivity + Self.attentionSpan - now
    let attendedLength = min(attentionLeft, heat.scanTime(upTo: Self.attendedLimit, at: now))
    let unattendedLength = heat.scanTime(upTo: Self.unattendedLimit, at: now)
    let length = max(attendedLength, unattendedLength)
    if length >= Self.shortTurn {
      self = .scan(for: length)
      return
    }

    let isAttended = attentionLeft > .zero
    if !isAttended, activityIsReported {
      self = .rest
      return
    }

    var wait = heat.coolingTime(beforeScanOf: Self.shortTurn, upTo: Self.attendedLimit, at: now)
    if !isAttended {
      wait = max(wait, heat.time + Self.pauseBetweenTurns - now)
    }
    self = wait > .zero ? .cool(for: wait) : .scan(for: Self.shortTurn)
  }
}
