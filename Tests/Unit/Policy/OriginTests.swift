import FingerKeyCore
import FingerKeyPolicy
import Testing

struct OriginTests {
  /// Each case sets one Boolean property of an `Origin`.
  enum OriginFlag {
    case root
    case userAtSeat
    case remote
    case anotherUser
    case login
    case locker
    case localPeer
    case greeter
  }

  private func origin(
    _ place: Origin.Place,
    _ flags: [OriginFlag],
    screen: ScreenLock = .unlocked
  ) -> Origin {
    var origin = Origin()
    origin.place = place
    origin.screenLock = screen
    origin.callerIsRoot = flags.contains(.root)
    origin.userIsAtSeat = flags.contains(.userAtSeat)
    origin.isRemote = flags.contains(.remote)
    origin.wasStartedByAnotherUser = flags.contains(.anotherUser)
    origin.declaresLogin = flags.contains(.login)
    origin.declaresLocker = flags.contains(.locker)
    origin.declaresLocalPeer = flags.contains(.localPeer)
    origin.greeterIsInFront = flags.contains(.greeter)
    return origin
  }

  @Test(
    arguments: [
      // In a session on a seat, only the session counts.
      (.activeSession(belongsToUser: true), [], true, true),
      (.activeSession(belongsToUser: true), [.root], true, true),
      (.activeSession(belongsToUser: false), [.userAtSeat], false, false),
      (.activeSession(belongsToUser: false), [.root, .login, .userAtSeat], false, true),
      (.elsewhere, [.userAtSeat, .locker], false, false),
      (.elsewhere, [.root, .login, .userAtSeat, .greeter], false, false),
      // Switch User.
      (.backgroundSession, [.root, .login, .greeter], true, true),
      (.backgroundSession, [.root, .login, .userAtSeat], false, false),
      (.backgroundSession, [.root, .greeter], false, false),
      (.backgroundSession, [.login, .greeter, .locker], false, false),
      // A desktop terminal.
      (.userProgram, [.userAtSeat], true, true),
      (.userProgram, [.userAtSeat, .root], true, true),
      (.userProgram, [], false, false),
      (.userProgram, [.root, .login], false, false),
      (.userProgram, [.userAtSeat, .remote], false, false),
      (.userProgram, [.userAtSeat, .root, .anotherUser], false, false),
      // cron, or sshd without PAM.
      (.systemService, [.userAtSeat], false, false),
      (.systemService, [.userAtSeat, .root], false, false),
      // Root's login programs.
      (.systemService, [.root, .login], true, true),
      (.systemService, [.login, .userAtSeat], false, false),
      (.systemService, [.root, .login, .remote], false, false),
      (.systemService, [.root, .login, .anotherUser], false, false),
      // polkit's helper behind its socket.
      (.systemService, [.userAtSeat, .root, .localPeer], true, true),
      (.systemService, [.userAtSeat, .localPeer], false, false),
      // A locker that a system unit starts.
      (.systemService, [.userAtSeat, .locker], true, true),
      (.systemService, [.locker], false, false),
      (.systemService, [.userAtSeat, .locker, .root], false, false),
    ] as [(Origin.Place, [OriginFlag], Bool, Bool)]
  )
  func onlyLocalCallersMayAsk(
    place: Origin.Place,
    flags: [OriginFlag],
    mayAskForTouch: Bool,
    mayGivePassword: Bool
  ) {
    let caller = origin(place, flags)
    if mayAskForTouch {
      #expect(caller.refusalOfTouch == nil)
    } else {
      #expect(caller.refusalOfTouch == Refusal(.notLocal))
    }
    #expect(caller.mayGivePassword == mayGivePassword)
  }

  @Test(
    arguments: [
      (.activeSession(belongsToUser: true), [], false),
      (.userProgram, [.userAtSeat], false),
      (.activeSession(belongsToUser: true), [.root, .login, .greeter], false),
      (.systemService, [.userAtSeat, .root, .localPeer], false),
      (.activeSession(belongsToUser: true), [.locker], true),
      (.systemService, [.root, .login], true),
    ] as [(Origin.Place, [OriginFlag], Bool)],
    [
      (ScreenLock.locked, "The screen is locked"),
      (.unknown, "logind does not say"),
    ]
  )
  func behindALockedScreenOnlyLockersAndGreetersGetATouch(
    caller: (place: Origin.Place, flags: [OriginFlag], isAllowed: Bool),
    screen: (lock: ScreenLock, messageStart: String)
  ) throws {
    let unlocked = origin(caller.place, caller.flags)
    #expect(unlocked.refusalOfTouch == nil)

    let locked = origin(caller.place, caller.flags, screen: screen.lock)
    #expect(locked.mayGivePassword)
    if caller.isAllowed {
      #expect(locked.refusalOfTouch == nil)
    } else {
      let refusal = try #require(locked.refusalOfTouch)
      #expect(refusal.reason == .notLocal)
      #expect(refusal.message.hasPrefix(screen.messageStart))
    }
  }

  @Test(
    arguments: [
      (.userProgram, [.locker], [], true),
      (.userProgram, [.locker], [.locker], true),
      (.systemService, [.locker], [], true),
      (.systemService, [.locker], [.locker], false),
      (.userProgram, [], [], false),
      (.systemService, [.root, .login], [], false),
    ] as [(Origin.Place, [OriginFlag], [OriginFlag], Bool)]
  )
  func onlyALockerTakesTheReader(
    place: Origin.Place,
    flags: [OriginFlag],
    holderFlags: [OriginFlag],
    expected: Bool
  ) {
    let caller = origin(place, flags)
    let holder = origin(.userProgram, holderFlags)
    #expect(caller.takesReader(from: holder) == expected)
  }

  @Test(
    arguments: [
      (.backgroundSession, [.locker], true),
      (.userProgram, [.locker], true),
      (.systemService, [.locker], true),
      (.backgroundSession, [], false),
      (.userProgram, [], false),
      (.userProgram, [.locker, .remote], false),
      (.elsewhere, [.locker], false),
      (.activeSession(belongsToUser: false), [.locker], false),
    ] as [(Origin.Place, [OriginFlag], Bool)]
  )
  func onlyALocalLockerWaitsForItsUserToComeBack(place: Origin.Place, flags: [OriginFlag], expected: Bool) {
    let caller = origin(place, flags)
    #expect(caller.refusalOfTouch != nil)
    #expect(caller.mayWaitForSeat == expected)
  }

  @Test func theDefaultOriginMayAskNothing() {
    #expect(Origin().refusalOfTouch != nil)
    #expect(!Origin().mayGivePassword)
  }
}
