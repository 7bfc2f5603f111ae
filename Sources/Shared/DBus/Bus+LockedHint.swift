import FingerKeySystem

extension BusTarget {
  /// logind has an object for each session under this path.
  package static let logindSessionsPath: String = logind.path + "/session"
}

extension Bus {
  /// A desktop sets this property of its session while the screen is locked.
  package static let lockedHintProperty: String = "LockedHint"

  /// Calls `handler` whenever any session is locked or unlocked.
  ///
  /// The value in the signal is not used. A handler that needs it must read the property again.
  @discardableResult
  package func watchScreenLocks(_ handler: @escaping @EventLoop () -> Void) throws(BusError) -> Subscription {
    let conditions = [
      "sender='\(BusTarget.logind.name)'",
      "member='PropertiesChanged'",
      "path_namespace='\(BusTarget.logindSessionsPath)'",
    ]
    return try subscribe(conditions.joined(separator: ",")) { signal in
      // logind only broadcasts, so a signal with a destination comes from someone else.
      guard signal.destination == nil else { return }

      let changedProperties = signal[1]?.dictionary
      guard changedProperties?[Self.lockedHintProperty] != nil else { return }
      handler()
    }
  }
}
