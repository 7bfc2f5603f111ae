import Policy
import Testing

struct OriginTests {
  enum Mark { case root, userAtSeat, afar, anotherUsers, login, servesAnyone }

  @Test(
    arguments: [
      // In a session, only the session counts.
      (.atSeat(isUsers: true), [], true, true),
      (.atSeat(isUsers: true), [.root], true, true),
      (.atSeat(isUsers: false), [.userAtSeat], false, false),
      (.atSeat(isUsers: false), [.root, .login, .userAtSeat], false, true),
      (.away, [.userAtSeat], false, false),
      (.away, [.root, .login, .userAtSeat], false, false),
      // A desktop terminal, or polkit's helper.
      (.none, [.userAtSeat], true, true),
      (.none, [.userAtSeat, .root], true, true),
      (.none, [], false, false),
      (.none, [.root], false, false),
      (.none, [.userAtSeat, .afar], false, false),
      (.none, [.userAtSeat, .root, .anotherUsers], false, false),
      (.none, [.userAtSeat, .root, .servesAnyone], false, false),
      // Root's login programs.
      (.none, [.root, .login, .servesAnyone], true, true),
      (.none, [.root, .login], true, true),
      (.none, [.login], false, false),
      (.none, [.root, .login, .afar], false, false),
      (.none, [.root, .login, .anotherUsers], false, false),
    ] as [(Origin.Session, [Mark], Bool, Bool)])
  func onlyLocalCallersMayAsk(session: Origin.Session, marks: [Mark], forTouch: Bool, withPassword: Bool) {
    var origin = Origin()
    origin.session = session
    origin.callerIsRoot = marks.contains(.root)
    origin.userIsAtSeat = marks.contains(.userAtSeat)
    origin.isFromAfar = marks.contains(.afar)
    origin.isAnotherUsers = marks.contains(.anotherUsers)
    origin.servesAnyone = marks.contains(.servesAnyone)
    origin.claimsLogin = marks.contains(.login)
    #expect(origin.mayAskForTouch == forTouch)
    #expect(origin.mayGivePassword == withPassword)
  }

  @Test func anUnknownOriginMayAskNothing() {
    #expect(!Origin().mayAskForTouch && !Origin().mayGivePassword)
  }
}
