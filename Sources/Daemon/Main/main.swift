import FingerKeyCore
import FingerKeyDBus
import FingerKeyPlatform
import FingerKeyService
import FingerKeySettings
import FingerKeySystem
import Glibc

Supervisor.harden()

let arguments: [String] = Array(CommandLine.arguments.dropFirst())
if arguments.count == 2, arguments[0] == PasswordCheck.command {
  exit(PasswordCheck.runChild(user: arguments[1]).rawValue)
}
if arguments == ["--version"] {
  print("fingerkeyd \(fingerKeyVersion)")
  exit(0)
}
guard arguments.isEmpty else {
  Supervisor.logError("fingerkeyd takes no arguments, and the system bus starts it; see `fingerkey --help`.")
  exit(2)
}

EventLoop.runMain {
  do throws(BusError) {
    let service = try await Service(
      host: LinuxPlatform(), stateDirectory: ServiceLocations.stateDirectory, busAddress: ServiceLocations.busAddress)
    for number in [SIGTERM, SIGINT] { Watch(signal: number) { service.stop() } }
    Supervisor.notify("READY=1")
    // Without this systemd would take the loss of the name as the cue to kill a call that is still being served.
    await service.run(idleTime: .seconds(30)) { Supervisor.notify("STOPPING=1") }
    return 0
  } catch {
    Supervisor.logError("fingerkeyd cannot take its name on the system bus (\(error.message)); let the bus start it.")
    return 1
  }
}
