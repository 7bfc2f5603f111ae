import FingerKeyCore
import FingerKeyPolicy
import Testing

struct OriginTests {
  enum Mark { case root, userAtSeat, remote, anotherUser, login, locker, localPeer, greeter }

  private func origin(_ place: Origin.Place, _ marks: [Mark], screen: ScreenLock = .unlocked) -> Origin {
    var origin = Origin()
    origin.place = place
    origin.screenLock = screen
    origin.callerIsRoot = marks.contains(.root)
    origin.userIsAtSeat = marks.contains(.userAtSeat)
    origin.isRemote = marks.contains(.remote)
    origin.wasStartedByAnotherUser = marks.contains(.anotherUser)
    origin.claimsLogin = marks.contains(.login)
    origin.claimsLocker = marks.contains(.locker)
    origin.claimsLocalPeer = marks.contains(.localPeer)
    origin.greeterIsInFront = marks.contains(.greeter)
    return origin
  }

  @Test(
    arguments: [
      // In a session on a seat, only the session counts.
      (.activeSession(isUsers: true), [], true, true),
      (.activeSession(isUsers: true), [.root], true, true),
      (.activeSession(isUsers: false), [.userAtSeat], false, false),
      (.activeSession(isUsers: false), [.root, .login, .userAtSeat], false, true),
      (.elsewhere, [.userAtSeat, .locker], false, false),
      (.elsewhere, [.root, .login, .userAtSeat, .greeter], false, false),
      // Switch User.
      (.backgroundSession, [.root, .login, .greeter], true, true),
      (.backgroundSession, [.root, .login, .userAtSeat], false, false),
      (.backgroundSession, [.root, .greeter], false, false),
      (.backgroundSession, [.login, .greeter, .locker], false, false),
      // A desktop terminal.
      (.desktop, [.userAtSeat], true, true),
      (.desktop, [.userAtSeat, .root], true, true),
      (.desktop, [], false, false),
      (.desktop, [.root, .login], false, false),
      (.desktop, [.userAtSeat, .remote], false, false),
      (.desktop, [.userAtSeat, .root, .anotherUser], false, false),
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
    ] as [(Origin.Place, [Mark], Bool, Bool)])
  func onlyLocalCallersMayAsk(place: Origin.Place, marks: [Mark], forTouch: Bool, withPassword: Bool) {
    #expect(origin(place, marks).refusalOfTouch == (forTouch ? nil : Refusal(.notLocal)))
    #expect(origin(place, marks).mayGivePassword == withPassword)
  }

  @Test(
    arguments: [
      (.activeSession(isUsers: true), [], false), (.desktop, [.userAtSeat], false),
      (.activeSession(isUsers: true), [.root, .login, .greeter], false),
      (.systemService, [.userAtSeat, .root, .localPeer], false),
      (.activeSession(isUsers: true), [.locker], true), (.systemService, [.root, .login], true),
    ] as [(Origin.Place, [Mark], Bool)],
    [(ScreenLock.locked, "The screen is locked"), (.unknown, "logind does not say")])
  func behindALockedScreenOnlyLockersAndGreetersGetATouch(
    caller: (place: Origin.Place, marks: [Mark], isAllowed: Bool), screen: (lock: ScreenLock, words: String)
  ) {
    #expect(origin(caller.place, caller.marks).refusalOfTouch == nil)
    let locked = origin(caller.place, caller.marks, screen: screen.lock)
    #expect(locked.refusalOfTouch?.reason == (caller.isAllowed ? nil : .notLocal))
    #expect(locked.refusalOfTouch?.message.hasPrefix(screen.words) == (caller.isAllowed ? nil : true))
    #expect(locked.mayGivePassword)
  }

  @Test(
    arguments: [
      (.desktop, [.locker], [], true), (.desktop, [.locker], [.locker], true), (.systemService, [.locker], [], true),
      (.systemService, [.locker], [.locker], false), (.desktop, [], [], false),
      (.systemService, [.root, .login], [], false),
    ] as [(Origin.Place, [Mark], [Mark], Bool)])
  func onlyALockerTakesTheReader(place: Origin.Place, marks: [Mark], holder: [Mark], expected: Bool) {
    #expect(origin(place, marks).takesReader(from: origin(.desktop, holder)) == expected)
  }

  @Test func anUnknownOriginMayAskNothing() {
    #expect(Origin().refusalOfTouch != nil && !Origin().mayGivePassword)
  }
}
