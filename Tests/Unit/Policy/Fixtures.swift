import FingerKeyCore
import FingerKeyPolicy

let hour = 3600
let day = 86400
/// The date on which every test starts.
let firstDay = 1_800_000_000

/// An app's token.
let notes = CredentialID(.token, "org.example.Notes")
/// An app's key.
let wallet = CredentialID(.key, "org.example.Wallet")

extension PolicyInput {
  /// An ordinary user at their own seat, under the default settings.
  static var usual: PolicyInput {
    let now = Moment(
      date: firstDay,
      boot: "first",
      uptime: .seconds(1000)
    )
    var input = PolicyInput(now: now, machine: [1])
    input.settings = PolicySettings()
    input.enrollment = [2]
    input.password = [3]
    input.passwordIsLocal = true
    input.accountIsLocked = false
    input.accountIsRoot = false
    input.origin.place = .activeSession(belongsToUser: true)
    input.origin.screenLock = .unlocked
    return input
  }
}
