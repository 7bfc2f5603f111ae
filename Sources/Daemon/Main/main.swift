import FingerKeyCore
import FingerKeyDBus
import FingerKeyMessages
import FingerKeyPlatform
import FingerKeyService
import FingerKeySettings
import FingerKeySystem
import Glibc

/// Runs the service until it has been idle for some time, or is asked to stop.
///
/// - Returns: The exit status.
@EventLoop
func runService() async -> Int32 {
  let idleTime = Duration.seconds(30)

  // The runtime directory outlives the service, so the marker of a flood could too.
  let platform = LinuxPlatform()
  platform.showFlood(false)
  defer { platform.showFlood(false) }

  let service: Service
  do throws(BusError) {
    service = try await Service(
      platform: platform,
      stateDirectory: ServiceLocations.stateDirectory,
      busAddress: ServiceLocations.busAddress
    )
  } catch {
    Supervisor.logError(DaemonMessage.cannotTakeBusName(error: error.message))
    return EXIT_FAILURE
  }

  for stopSignal in [SIGTERM, SIGINT] {
    Watch(signal: stopSignal) {
      service.stop()
    }
  }
  Supervisor.notifyReady()

  await service.run(idleTime: idleTime) {
    // Without this notice, systemd would kill the service as soon as it gives up its bus name,
    // even while it is still serving a call.
    Supervisor.notifyStopping()
  }
  return EXIT_SUCCESS
}

Supervisor.harden()

let usageErrorStatus: Int32 = 2
let arguments: [String] = Array(CommandLine.arguments.dropFirst())

// The service starts itself as `fingerkeyd check-password USER` to check a password.
if arguments.count == 2 && arguments[0] == PasswordCheck.command {
  let result = PasswordCheck.runChild(user: arguments[1])
  exit(result.rawValue)
}

if arguments == ["--version"] {
  print("fingerkeyd \(fingerKeyVersion)")
  exit(EXIT_SUCCESS)
}

guard arguments.isEmpty else {
  Supervisor.logError(DaemonMessage.takesNoArguments)
  exit(usageErrorStatus)
}

EventLoop.runMain {
  await runService()
}
