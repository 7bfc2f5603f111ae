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
    var facts = PolicyInput(now: now, machine: [1])
    facts.rules = PolicySettings()
    facts.enrollment = [2]
    facts.password = [3]
    facts.passwordIsLocal = true
    facts.accountIsLocked = false
    facts.accountIsRoot = false
    facts.origin.place = .activeSession(belongsToUser: true)
    facts.origin.screenLock = .unlocked
    return facts
  }
}
