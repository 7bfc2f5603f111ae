import FingerKeyCore
import FingerKeyTestSupport
import FingerKeyVault
import Glibc
import Testing

/// swtpm has no resource manager and room for three objects and three sessions, so a leak shows within a few calls.
struct TPMTests {
  @Test func aThousandOperationsLeakNoHandleEvenWhenTheyFail() throws {
    setenv("TSS2_LOG", "all+none", 0)  // The library would print each refusal that is caused on purpose.
    let folder = try Folder()
    let socket = folder["socket"]
    let swtpm = try Child(
      [
        "swtpm", "socket", "--tpm2", "--tpmstate", "dir=\(folder.path)", "--flags", "not-need-init,startup-clear",
        "--server", "type=unixio,path=\(socket)", "--ctrl", "type=unixio,path=\(socket).ctrl",
      ], output: folder["log"])
    defer { swtpm.kill() }
    for _ in 0..<1000 where access(socket, F_OK) != 0 || access(socket + ".ctrl", F_OK) != 0 { usleep(10_000) }

    let (tpm, key) = (TPM(tcti: "swtpm:path=\(socket)"), try Crypto.random(Crypto.keySize))
    let (signingKey, _) = try tpm.makeSigningKey()
    var wrapped = try tpm.seal(key, pcrs: [7])
    for round in 0..<1000 {
      switch round % 20 {
      case 0: wrapped = try tpm.seal(key, pcrs: round % 40 == 0 ? [] : [0, 7])
      case 1: #expect(try tpm.makeSigningKey().wrapped != signingKey)
      case 2: #expect(throws: TPMError.lost) { try tpm.unseal(flipping(wrapped.count - 10, in: wrapped)) }
      // The last bytes name the PCRs, so this gets as far as the policy session.
      case 3: #expect(throws: TPMError.lost) { try tpm.unseal(flipping(wrapped.count - 1, in: wrapped)) }
      case 4...9: #expect(try tpm.sign([UInt8](repeating: 7, count: 32), with: signingKey).count == 64)
      default: #expect(try tpm.unseal(wrapped) == key)
      }
    }
  }

  private func flipping(_ index: Int, in bytes: [UInt8]) -> [UInt8] {
    bytes.enumerated().map { $0.offset == index ? $0.element ^ 1 : $0.element }
  }
}
