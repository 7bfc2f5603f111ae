internal import CFingerKeyPAM
import FingerKeyCore
import FingerKeySystem
import Glibc

extension Account {
  /// Whether the user has something that only the password can unlock at login.
  ///
  /// That is a GNOME keyring, a KWallet, or a home under eCryptfs, fscrypt or systemd-homed.
  var hasSomethingToUnlock: Bool {
    for path in pathsThatNeedPassword {
      if Self.mayExist(path) { return true }
    }
    return homeUsesFscrypt
  }

  private var pathsThatNeedPassword: [String] {
    [
      // GNOME Keyring
      "\(home)/.local/share/keyrings/login.keyring",
      "\(home)/.gnome2/keyrings/login.keyring",
      // KWallet
      "\(home)/.local/share/kwalletd/kdewallet.kwl",
      // eCryptfs
      "\(home)/.ecryptfs/auto-mount",
      "/home/.ecryptfs/\(name)",
      // systemd-homed
      "/var/lib/systemd/home/\(name).identity",
      "\(home).home",
      "\(home).homedir",
    ]
  }

  /// fscrypt sets a flag on the directory itself.
  private var homeUsesFscrypt: Bool {
    guard let directory = try? File(home, flags: O_DIRECTORY) else { return false }

    var flags = 0
    let status = ioctl(directory.descriptor, FINGERKEY_FS_IOC_GETFLAGS, &flags)
    guard status == 0 else { return false }
    return flags & Int(FS_ENCRYPT_FL) != 0
  }

  /// A path that cannot be checked counts as one that exists.
  private static func mayExist(_ path: String) -> Bool {
    if access(path, F_OK) == 0 { return true }
    switch errno {
    case ENOENT, ENOTDIR: return false
    default: return true
    }
  }
}
