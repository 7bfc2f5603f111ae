import FingerKeyDBus

/// How the service and the unit that owns the passkey device find each other.
package enum PasskeyUnit {
  package static let name: String = "fingerkey-passkeys.service"

  package static let target: BusTarget = BusTarget(
    name: "org.fingerkey.Passkeys1",
    path: "/org/fingerkey/Passkeys1",
    interface: "org.fingerkey.Passkeys1")

  /// The unit's one method. It returns once the device exists or is gone, as the active user has chosen.
  package static let refresh: BusMember = .method("Refresh", [:])

  /// The device's `HID_PHYS`. The kernel chooses that of a real device, so none can have this one.
  package static let devicePath: String = "fingerkey-passkeys"
}
