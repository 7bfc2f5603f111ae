import FingerKeyCore
import FingerKeySystem
import Glibc

extension Account {
  /// Whether something of this user's opens only with the password at login: a GNOME keyring, a KWallet, or an
  /// eCryptfs, fscrypt or systemd-homed home. A place that cannot be looked into counts as one.
  var hasSomethingToUnlock: Bool {
    let signs = [
      "\(home)/.local/share/keyrings/login.keyring", "\(home)/.gnome2/keyrings/login.keyring",
      "\(home)/.local/share/kwalletd/kdewallet.kwl", "\(home)/.ecryptfs/auto-mount", "/home/.ecryptfs/\(name)",
      "/var/lib/systemd/home/\(name).identity", "\(home).home", "\(home).homedir",
    ]
    return signs.contains { access($0, F_OK) == 0 || ![ENOENT, ENOTDIR].contains(errno) } || homeIsEncrypted
  }

  /// fscrypt marks the directory itself.
  private var homeIsEncrypted: Bool {
    // FS_IOC_GETFLAGS and FS_ENCRYPT_FL
    let (getFlags, encrypted): (UInt, Int) = (0x8000_6601 | UInt(MemoryLayout<Int>.size) << 16, 0x800)
    guard let directory = try? File(home, flags: O_DIRECTORY) else { return false }
    var flags = 0
    return ioctl(directory.descriptor, getFlags, &flags) == 0 && flags & encrypted != 0
  }
}
