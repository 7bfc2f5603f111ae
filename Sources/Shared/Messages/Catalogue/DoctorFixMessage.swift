/// What `fingerkey doctor` advises for each finding.
package enum DoctorFixMessage {
  // MARK: fprintd

  package static let replaceOpenFprintd: Message = Message(
    "doctor-fix.replace-open-fprintd",
    "Install fprintd in its place if libfprint drives your reader. Otherwise, use your password.")

  package static let restartFprintd: Message = Message(
    "doctor-fix.restart-fprintd",
    "Run `sudo systemctl restart fprintd`.")

  package static let restartPolkit: Message = Message(
    "doctor-fix.restart-polkit",
    "Run `sudo systemctl restart polkit`.")

  package static let installFprintd: Message = Message(
    "doctor-fix.install-fprintd",
    "Install it: `sudo apt install fprintd`.")

  package static let removeUntrustedFprintd: Message = Message(
    "doctor-fix.remove-untrusted-fprintd",
    "`busctl status net.reactivated.Fprint` names it. Remove it, and install your distribution's fprintd.")

  package static let startFprintd: Message = Message(
    "doctor-fix.start-fprintd",
    "See `systemctl status fprintd`; unmask it if it is masked, then `sudo systemctl restart fprintd`.")

  // MARK: Readers and prints

  package static let plugInReader: Message = Message(
    "doctor-fix.plug-in-reader",
    "Plug one in, or turn it on in the firmware settings. A built-in SPI reader shows only with a driver.")

  package static func findDriver(id: String) -> Message {
    Message(
      "doctor-fix.find-driver",
      """
      Look for {id} at https://fprint.freedesktop.org/supported-devices.html; a newer libfprint or the laptop \
      maker's driver may have it.
      """,
      ["id": id])
  }

  package static let getPermission: Message = Message(
    "doctor-fix.get-permission",
    """
    Run this as yourself at the machine, not over ssh. If you did, see `systemctl status polkit` and the rules in \
    /etc/polkit-1/rules.d.
    """)

  package static let closeOtherPrompt: Message = Message(
    "doctor-fix.close-other-prompt",
    "Close its fingerprint prompt. If you find none, run `sudo systemctl restart fprintd`.")

  package static let resetReader: Message = Message(
    "doctor-fix.reset-reader",
    "Run `sudo systemctl restart fprintd`. If it stays so, plug it in again or power the machine off and on.")

  package static let deleteAllAndEnroll: Message = Message(
    "doctor-fix.delete-all-and-enroll",
    "Run `fingerkey delete --all`, then `fingerkey enroll`.")

  package static let enroll: Message = Message(
    "doctor-fix.enroll",
    "Run `fingerkey enroll`.")

  package static let openLid: Message = Message(
    "doctor-fix.open-lid",
    "Open the lid, or use your password.")

  // MARK: The service and its state

  package static let startService: Message = Message(
    "doctor-fix.start-service",
    "See `systemctl status fingerkeyd`; unmask it if it is masked, then `sudo systemctl restart fingerkeyd`.")

  package static let readServiceJournal: Message = Message(
    "doctor-fix.read-service-journal",
    "See `journalctl -u fingerkeyd` as root. Until that is corrected, use your password.")

  package static func deleteDamagedState(files: String) -> Message {
    Message(
      "doctor-fix.delete-damaged-state",
      """
      Restore a backup if you have one, since lasting tokens, SSH keys and passkeys have no other copy. Otherwise run \
      `sudo sh -c 'systemctl stop fingerkeyd; cp -a --backup=numbered /var/lib/fingerkey /root && rm {files}'`. Every \
      user then enables sign-in, and sets up apps, again.
      """,
      ["files": files])
  }

  package static let installNewerRelease: Message = Message(
    "doctor-fix.install-newer-release",
    "Install the newer release of fingerkey again. Keep the database, which is not damaged.")

  package static func correctState(folder: String) -> Message {
    Message(
      "doctor-fix.correct-state",
      "Correct that as root; the state is in {folder}.",
      ["folder": folder])
  }

  package static let correctSettings: Message = Message(
    "doctor-fix.correct-settings",
    "Correct /etc/fingerkey.conf as root. Until then the finger is off.")

  package static let turnOnInSettings: Message = Message(
    "doctor-fix.turn-on-in-settings",
    "As root, set `enabled = yes` in /etc/fingerkey.conf.")

  package static let correctPrintStore: Message = Message(
    "doctor-fix.correct-print-store",
    "Correct that as root. If fprintd keeps its prints elsewhere, set `print-store` in /etc/fingerkey.conf.")

  package static let setPrintStore: Message = Message(
    "doctor-fix.set-print-store",
    "If fprintd keeps its prints elsewhere than /var/lib/fprint, set `print-store` in /etc/fingerkey.conf.")

  package static let checkTPM: Message = Message(
    "doctor-fix.check-tpm",
    "Try again later. If it stays so, check the TPM and the setting `tpm` in /etc/fingerkey.conf.")

  // MARK: The account and the session

  package static let checkAccountSources: Message = Message(
    "doctor-fix.check-account-sources",
    "Check the network, and the sources on the `passwd` and `shadow` lines of /etc/nsswitch.conf.")

  package static let checkAccountFiles: Message = Message(
    "doctor-fix.check-account-files",
    "Have root run `pwck`.")

  package static let checkLogind: Message = Message(
    "doctor-fix.check-logind",
    "See `systemctl status systemd-logind`.")

  package static let runAsYourself: Message = Message(
    "doctor-fix.run-as-yourself",
    "Run this as yourself, or add --user NAME.")

  package static let runAsOwner: Message = Message(
    "doctor-fix.run-as-owner",
    "Run this as that user, or as root.")

  package static let runAtMachine: Message = Message(
    "doctor-fix.run-at-machine",
    "Run this in your own active session at the machine. Anywhere else, use your password.")

  package static let unlockScreen: Message = Message(
    "doctor-fix.unlock-screen",
    "Unlock the screen first.")

  package static let askToOpenAccount: Message = Message(
    "doctor-fix.ask-to-open-account",
    "Ask an administrator to open the account.")

  package static let askAboutNetworkAccounts: Message = Message(
    "doctor-fix.ask-about-network-accounts",
    "Ask an administrator about the setting `network-accounts`.")

  package static let setPassword: Message = Message(
    "doctor-fix.set-password",
    "Set a password with `passwd`.")

  // MARK: Sign-in

  package static let enable: Message = Message(
    "doctor-fix.enable",
    "Run `fingerkey enable`.")

  package static let enableOrRestoreUID: Message = Message(
    "doctor-fix.enable-or-restore-uid",
    "Run `fingerkey enable`, or have the uid changed back.")

  package static let enableOrCorrectDate: Message = Message(
    "doctor-fix.enable-or-correct-date",
    "Correct the date if it is wrong. Otherwise, run `fingerkey enable`.")

  package static let unlock: Message = Message(
    "doctor-fix.unlock",
    "Sign in with your account password, or run `fingerkey unlock`.")

  package static let waitOrUnlock: Message = Message(
    "doctor-fix.wait-or-unlock",
    "Wait until the pause ends, or sign in with your account password.")

  package static let usePasswordOnce: Message = Message(
    "doctor-fix.use-password-once",
    "Sign in once with your account password.")

  package static let tryAgain: Message = Message(
    "doctor-fix.try-again",
    "Try again. If it goes on, see `fingerkey log`.")

  package static let followMessage: Message = Message(
    "doctor-fix.follow-message",
    "Do what the message says. If that does not help, see `fingerkey log`.")

  // MARK: Files and PAM

  package static func makeReadable(path: String) -> Message {
    Message(
      "doctor-fix.make-readable",
      "Run `sudo chmod 644 {path}`.",
      ["path": path])
  }

  package static let runWithSudo: Message = Message(
    "doctor-fix.run-with-sudo",
    "Run this with sudo, or correct the file.")

  package static let reinstall: Message = Message(
    "doctor-fix.reinstall",
    "Install fingerkey again.")

  package static let setUp: Message = Message(
    "doctor-fix.set-up",
    "Run `sudo fingerkey setup`.")

  package static let setUpAgain: Message = Message(
    "doctor-fix.set-up-again",
    "Run `sudo fingerkey setup` again. If that changes nothing, make it include the shared auth stack.")

  package static let turnOnFingerprintStack: Message = Message(
    "doctor-fix.turn-on-fingerprint-stack",
    """
    Run `sudo fingerkey setup` again. If that stack has no fingerprint module at all, first turn on the system's own \
    support, as with `sudo authselect enable-feature with-fingerprint`.
    """)

  package static let setUpOrEditLine: Message = Message(
    "doctor-fix.set-up-or-edit-line",
    "Run `sudo fingerkey setup`. If it says that the line stays, edit it.")

  package static let correctInRootShell: Message = Message(
    "doctor-fix.correct-in-root-shell",
    "Open a root shell, correct the file there, and keep that shell open until you have tried a password.")

  package static func correctJump(module: String) -> Message {
    Message(
      "doctor-fix.correct-jump",
      "Make `success=` on the first {module} line lead to where a right password leads.",
      ["module": module])
  }
}
