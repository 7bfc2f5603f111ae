import Testing

@testable import FingerKeyPAMConfiguration

/// Whether a match alone may unlock a locker, without its PAM stack being run.
struct OutsideUnlockTests {
  private let setUp = [fingerLine(jump: 2), unixLine] + denyThenPermit

  private func obstacle(
    locker: [String] = ["auth include common-auth"],
    auth: [String]? = nil,
    settings: String = "",
    loginsAreClosed: Bool = false
  ) -> String? {
    let files = machine(auth: auth ?? setUp, ["/etc/pam.d/swaylock": file(locker)])
    let stacks = configuration(files, settings: settings)
    return stacks.obstacleToOutsideUnlock(of: "swaylock", loginsAreClosed: loginsAreClosed)?.text
  }

  @Test func aStackThatAFingerAlonePassesIsNoObstacle() {
    #expect(obstacle() == nil)
    #expect(obstacle(locker: ["auth optional pam_faildelay.so delay=3000000", "auth include common-auth"]) == nil)
    #expect(obstacle(locker: ["auth include common-auth", "auth optional pam_gnome_keyring.so"]) == nil)
  }

  @Test(arguments: [
    (["auth include common-auth", "auth required pam_u2f.so"], "pam_u2f.so"),
    (["auth requisite pam_faillock.so preauth", "auth include common-auth"], "pam_faillock.so"),
    (["auth required pam_succeed_if.so user ingroup staff", "auth include common-auth"], "pam_succeed_if.so"),
  ])
  func aCheckThatCouldRefuseTheFingerIsNamed(locker: [String], module: String) throws {
    #expect(try #require(obstacle(locker: locker)).contains(module))
  }

  @Test func aStackThatWantsThePasswordTooIsAnObstacle() {
    #expect(obstacle(locker: ["auth include common-auth", "auth required pam_unix.so"]) != nil)
  }

  @Test func aLockerWithoutTheFingerIsAnObstacle() {
    #expect(obstacle(auth: [unixLine] + denyThenPermit) != nil)
    #expect(obstacle(locker: ["auth required pam_unix.so"]) != nil)
    #expect(obstacle(settings: "empty-password-services = i3lock") != nil)
  }

  @Test func nologinIsAnObstacleOnlyWhileLoginsAreClosed() {
    let locker = ["auth requisite pam_nologin.so", "auth include common-auth"]
    #expect(obstacle(locker: locker) == nil)
    #expect(obstacle(locker: locker, loginsAreClosed: true) != nil)
  }

  @Test func aStackIsDecidedByItsInclusionsTheFallbackAndFilesThatCouldHideThem() {
    let locker = file("auth include /opt/extra", "auth include absent", "@include common-auth", "session include su")
    let files = machine(["/usr/lib/pam.d/swaylock": locker, "/opt/extra": file("auth include swaylock")])
    let paths = configuration(files).pathsDecidingStack(of: "swaylock")

    let expected = ["/etc/pam.d/swaylock", "/opt/extra", "/etc/pam.d/absent", "/etc/pam.d/other", commonAuthPath]
    #expect(paths.isSuperset(of: expected))
    #expect(paths.isDisjoint(with: [suPath, sudoPath]))
  }
}
