import FingerKey
import FingerKeyMessages
import FingerKeyWidgets
import FingerKeyWording
import Fprint

/// The settings window. It reads everything again whenever something may have changed. It never polls.
@GTKLoop
final class SettingsWindow {
  /// An event appears in the journal a moment after the service has announced it.
  private static let journalLagMilliseconds: UInt32 = 500
  private static let recentEventCount: Int = 8

  private let page: SettingsPage
  private var isLoading: Bool = false
  /// Whether something may have changed since the latest load began.
  private var isStale: Bool = false

  /// Creates the window, and starts to follow the service and the readers.
  /// The closures that it installs keep this object alive.
  init() {
    page = SettingsPage()
    page.actions.onChange = { self.refresh() }
    page.onRetry = { self.refresh() }
    page.window.onFocus { self.refresh() }
    Task { await watchService() }
    Task { try? await watchReaders() }
    refresh()
  }

  func present() {
    page.window.present()
  }

  /// Shows the first step of the action that the command line names.
  func offer(_ option: SettingsOption) {
    switch option {
    case .turnOn: page.actions.trustFingersIfNeeded(to: .enableSignIn)
    case .resume: page.actions.trustFingersIfNeeded(to: .resume)
    }
  }

  private func watchService() async {
    // The feed goes on reporting for as long as the process lives.
    _ = try? await DesktopFeed(prompts: false) { news in
      GTKLoop.post { self.handle(news) }
    }
  }

  private func watchReaders() async throws {
    for try await _ in Fprintd().watchReaders() {
      refresh()
    }
  }

  private func handle(_ news: DesktopFeed.DesktopEvent) {
    guard news == .changed else { return }
    refresh()
    GTKLoop.post(afterMilliseconds: Self.journalLagMilliseconds) {
      self.refresh()
    }
  }

  /// Runs one load at a time, so that an older result cannot replace a newer one.
  private func refresh() {
    isStale = true
    if isLoading { return }
    isLoading = true
    Task {
      while isStale {
        isStale = false
        await load()
      }
      isLoading = false
    }
  }

  private func load() async {
    do throws(Refusal) {
      page.show(try await SettingsModel.load())
    } catch {
      page.show(failure: error)
      return
    }
    guard let events = try? await Client().log(limit: Self.recentEventCount) else {
      page.hideActivity()
      return
    }
    page.showActivity(events.reversed())
  }
}
