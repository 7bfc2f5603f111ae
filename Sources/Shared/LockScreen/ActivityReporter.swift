import FingerKeyDBus
import FingerKeyProtocol
import FingerKeySystem

/// Wakes a resting reader when the user comes back to the locked screen.
///
/// The service lets the reader rest for as long as someone offers to wake it. So run a reporter only with a source that
/// works: without one, the service scans in short turns.
@EventLoop
package struct ActivityReporter {
  private enum ReporterEvent: Sendable {
    case link(ServiceLink.LinkEvent)
    case activity
    case sourceFailed
  }

  private let source: any ActivitySource

  package init(source: any ActivitySource) {
    self.source = source
  }

  /// Runs until the task is cancelled or the bus is lost. It neither starts the service nor keeps it running.
  package func run() async {
    var failedOwner = await serve(except: nil)
    while let owner = failedOwner {
      failedOwner = await serve(except: owner)
    }
  }

  /// Offers the source to each service that runs, on one connection. Closing that connection withdraws the offer.
  ///
  /// - Returns: The unique name of the service for which the source could not tell, or nil if the work is over.
  private func serve(except skippedOwner: String?) async -> String? {
    let events = Mailbox<ReporterEvent>()
    let link = try? await ServiceLink { events.post(.link($0)) }
    guard let link else { return nil }
    var inputWatch: Task<Void, Never>?
    defer {
      inputWatch?.cancel()
      link.close()
    }

    while let event = await events.next() {
      switch event {
      case .link(.serviceStarted(let owner)):
        if owner == skippedOwner { continue }
        send(.watchActivity, on: link)
      case .link(.resting):
        if inputWatch != nil { continue }
        inputWatch = watchInput(reportingTo: events)
      case .link(.serviceLeft):
        inputWatch.take()?.cancel()
      case .link(.busLost):
        return nil
      case .activity:
        inputWatch = nil
        send(.reportActivity, on: link)
      case .sourceFailed:
        inputWatch = nil
        if let owner = link.owner { return owner }
      }
    }
    return nil
  }

  private func watchInput(reportingTo events: Mailbox<ReporterEvent>) -> Task<Void, Never> {
    EventLoop.start {
      let sawActivity = await source.waitForActivity()
      if Task.isCancelled { return }
      events.post(sawActivity ? .activity : .sourceFailed)
    }
  }

  /// Calls the service by its unique name, which cannot start it. The reply says nothing that matters here.
  private func send(_ method: MethodName, on link: ServiceLink) {
    guard let owner = link.owner else { return }
    _ = link.bus.start(method.rawValue, on: .service(owner), [.dictionary([:])])
  }
}
