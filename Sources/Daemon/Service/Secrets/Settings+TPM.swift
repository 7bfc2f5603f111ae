import FingerKeyCore
import FingerKeyPlatform
import FingerKeySystem
import FingerKeyVault

extension Settings {
  /// The kernel's resource manager for the machine's TPM.
  private static let tpmDevicePath: String = "/dev/tpmrm0"

  /// The TPM to use, if any.
  ///
  /// If the device exists but does not work, storing a secret fails. The service never falls back
  /// to the host key without saying so.
  var chosenTPM: TPM? {
    switch tpm {
    case .off:
      return nil
    case .auto:
      guard File.exists(at: Self.tpmDevicePath) else { return nil }
      return TPM(tcti: "device:" + Self.tpmDevicePath)
    case .tcti(let configuration):
      return TPM(tcti: configuration)
    }
  }

  /// The TPM that has the private key which `key` seals. It is nil for a software key.
  func tpm(holding key: SealingKey) throws(Refusal) -> TPM? {
    guard key.protection == .tpm else { return nil }
    guard let chosenTPM else { throw Refusal(.keyUnavailable) }
    return chosenTPM
  }
}
