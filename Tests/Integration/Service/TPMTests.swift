import FingerKeyCore
import FingerKeyTestSupport
import FingerKeyVault
import Glibc
import Testing

/// swtpm has no resource manager, and has room for only three objects and three sessions. So a leak
/// shows within a few calls.
struct TPMTests {
  @Test func aThousandOperationsLeakNoHandleEvenWhenTheyFail() throws {
    // The library would print each failure that this test causes on purpose.
    setenv("TSS2_LOG", "all+none", 0)
    let folder = try Folder()
    let swtpm = try startSoftwareTPM(in: folder)
    defer { swtpm.kill() }

    let tpm = TPM(tcti: "swtpm:path=\(folder["socket"])")
    let key = try Crypto.random(Crypto.keySize)
    let signingKey = try tpm.makeSigningKey().wrapped
    let digest = [UInt8](repeating: 7, count: 32)
    var wrapped = try tpm.seal(key, pcrs: [7])
    for round in 0..<1000 {
      switch round % 20 {
      case 0:
        let pcrs = round % 40 == 0 ? [] : [0, 7]
        wrapped = try tpm.seal(key, pcrs: pcrs)
      case 1:
        #expect(try tpm.makeSigningKey().wrapped != signingKey)
      case 2:
        let damaged = flippingBit(at: wrapped.count - 10, in: wrapped)
        #expect(throws: TPMError.lost) { try tpm.unseal(damaged) }
      case 3:
        // The last bytes name the PCRs, so this gets as far as the policy session.
        let otherPCRs = flippingBit(at: wrapped.count - 1, in: wrapped)
        #expect(throws: TPMError.lost) { try tpm.unseal(otherPCRs) }
      case 4:
        let loaded = LoadedSigningKey()
        #expect(try tpm.unseal(wrapped, loading: loaded) { _ in signingKey } == key)
        // Another job runs before the touch.
        #expect(try tpm.unseal(wrapped) == key)
        // No TPM answers there, so only the loaded key can sign.
        #expect(try loaded.sign(digest, with: signingKey, in: TPM(tcti: "swtpm:path=/missing")).count == 64)
        loaded.unload()
      case 5...9:
        #expect(try tpm.sign(digest, with: signingKey).count == 64)
      default:
        #expect(try tpm.unseal(wrapped) == key)
      }
    }
  }

  /// Starts swtpm, and waits up to 10 s for its two sockets.
  private func startSoftwareTPM(in folder: Folder) throws -> TestProcess {
    let socket = folder["socket"]
    let controlSocket = socket + ".ctrl"
    let command = [
      "swtpm", "socket", "--tpm2",
      "--tpmstate", "dir=\(folder.path)",
      "--flags", "not-need-init,startup-clear",
      "--server", "type=unixio,path=\(socket)",
      "--ctrl", "type=unixio,path=\(controlSocket)",
    ]
    let swtpm = try TestProcess(command, output: folder["log"])
    for _ in 0..<1000 {
      let isListening = access(socket, F_OK) == 0 && access(controlSocket, F_OK) == 0
      if isListening { break }
      usleep(10_000)
    }
    return swtpm
  }

  private func flippingBit(at index: Int, in bytes: [UInt8]) -> [UInt8] {
    var changed = bytes
    changed[index] ^= 1
    return changed
  }
}
