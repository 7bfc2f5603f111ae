import FingerKeyCore
import FingerKeyDBus
import FingerKeyMessages
import FingerKeyProtocol
import FingerKeySystem
import Glibc

/// Keeps the device, and answers `Refresh`, until the bus is lost or systemd ends the program.
@EventLoop
func runUnit() async -> Int32 {
  let keeper = DeviceKeeper()
  let disconnection = Mailbox<Bool>()
  do throws(BusError) {
    let bus = try Bus(address: nil)
    // The bus's policy lets only root call.
    try bus.export([PasskeyUnit.refresh], as: PasskeyUnit.target) { call in
      EventLoop.start {
        guard await keeper.refresh() else { return call.fail(.cancelled) }
        call.reply([])
      }
    }
    try bus.watchScreenLocks(keeper.forgetResults)
    try bus.onDisconnect { disconnection.post(true) }
    keeper.start()
    try await bus.requestName(PasskeyUnit.target.name)
    Supervisor.notifyReady()
    _ = await disconnection.next()
    bus.close()
  } catch {
    DeviceKeeper.fail(error.message)
  }
  return EXIT_FAILURE
}

Supervisor.harden()

let usageErrorStatus: Int32 = 2
let arguments: [String] = Array(CommandLine.arguments.dropFirst())

if arguments == ["--version"] {
  print("fingerkey-passkeys \(fingerKeyVersion)")
  exit(EXIT_SUCCESS)
}

guard arguments.isEmpty, isatty(STDIN_FILENO) == 0 else {
  Supervisor.logError(PasskeyMessage.unitTakesNoArguments)
  exit(usageErrorStatus)
}

EventLoop.runMain {
  await runUnit()
}
