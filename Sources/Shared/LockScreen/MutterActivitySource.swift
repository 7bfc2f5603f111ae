import FingerKeyDBus
import FingerKeySystem

/// Input as GNOME's compositor reports it on the session bus. It does not offer ext-idle-notify-v1.
@EventLoop
package struct MutterActivitySource: ActivitySource {
  private enum MonitorEvent: Sendable {
    case watchFired(id: BusValue?)
    case ownerChanged
  }

  private static let idleMonitor: BusTarget = BusTarget(
    name: "org.gnome.Mutter.IdleMonitor",
    path: "/org/gnome/Mutter/IdleMonitor/Core",
    interface: "org.gnome.Mutter.IdleMonitor")

  private let sessionBus: Bus

  /// Returns the source if Mutter answers.
  package static func find(on sessionBus: Bus) async -> MutterActivitySource? {
    let reply = try? await sessionBus.call("GetIdletime", on: idleMonitor)
    if reply == nil { return nil }
    return MutterActivitySource(sessionBus: sessionBus)
  }

  package func waitForActivity() async -> Bool {
    let monitor = Self.idleMonitor
    let events = Mailbox<MonitorEvent>()
    let firings = try? sessionBus.subscribe("interface='\(monitor.interface)',member='WatchFired'") { signal in
      events.post(.watchFired(id: signal[0]))
    }
    defer { firings?.cancel() }
    let ownerChanges = try? sessionBus.watchOwners("arg0='\(monitor.name)'") { _, _ in
      events.post(.ownerChanged)
    }
    defer { ownerChanges?.cancel() }

    let reply = try? await sessionBus.call("AddUserActiveWatch", on: monitor)
    guard let watchID = reply?[0] else { return false }
    while let event = await events.next() {
      switch event {
      case .watchFired(let id):
        // Mutter removes the watch when it fires.
        if id == watchID { return true }
      case .ownerChanged:
        // The watch has ended with the compositor that had it.
        return false
      }
    }
    _ = sessionBus.start("RemoveWatch", on: monitor, [watchID])
    return false
  }
}
