import FingerKeyPolicy

extension ActivePrompt {
  /// Whether this prompt takes the reader from `other`. If it does, `other` does not take it back.
  func outranks(_ other: ActivePrompt) -> Bool {
    // It must not get a touch that was meant for another prompt.
    if mayServeSomeoneElsewhere { return false }

    let isNewer = startTime > other.startTime
    if call.owner == other.call.owner {
      guard origin.takesReader(from: other.origin) else { return false }
      if other.mayServeSomeoneElsewhere { return true }
      guard other.origin.takesReader(from: origin) else { return true }
      return isNewer
    }

    // Another user's prompt ends by itself, unless it keeps listening.
    guard other.keepsListening else { return false }
    guard keepsListening else { return true }
    // A lock screen in front comes before a greeter that logind does not list as one.
    if origin.userIsAtSeat != other.origin.userIsAtSeat { return origin.userIsAtSeat }
    return isNewer
  }

  /// Setup adopts a service that takes a password without knowing whether it is a locker or a server.
  private var mayServeSomeoneElsewhere: Bool {
    mode != .fingerOnly && settings.isAdopted(call.declaration)
  }
}
