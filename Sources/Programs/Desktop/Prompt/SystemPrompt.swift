import FingerKey
import FingerKeyWidgets
import FingerKeyWording
import Glibc

/// Shows the service's prompts. All that it can do to a request is end it.
@GTKLoop
final class SystemPrompt {
  private struct Shown {
    let id: UInt64
    let request: TouchRequest
    var lines: TouchLines = TouchLines()
  }

  /// How long the window waits for the reader, so that a request which is refused at once does not make it flash.
  private static let graceMilliseconds: UInt32 = 120

  private let dialog: Dialog = Dialog()
  private let notifier: Notifier = Notifier(busAddress: Application.sessionBusAddress)
  private var feed: DesktopFeed?
  private var shown: Shown?
  private var isOfferingPassword: Bool = false
  /// A request that came meanwhile. Hiding the password field would send the rest of the typing to another window,
  /// so it takes over only if it gets as far as a scan.
  private var queued: Shown?

  func start() {
    dialog.warmUp()
    dialog.onCancel = { self.dismiss(passwordChosen: false) }
    Task {
      do throws(Refusal) {
        feed = try await DesktopFeed(prompts: true) { news in GTKLoop.post { self.hear(news) } }
      } catch {
        let complaint = "fingerkey-prompt: The system bus cannot be reached; see `systemctl status dbus`.\n"
        write(STDERR_FILENO, complaint, complaint.utf8.count)
        exit(1)
      }
    }
  }

  private func hear(_ news: DesktopFeed.News) {
    switch news {
    case .opened(let id, let request) where isOfferingPassword: queued = Shown(id: id, request: request)
    case .opened(let id, let request):
      close()
      open(id, request)
    case .progress(let id, let progress) where id == queued?.id:
      guard let request = queued.take()?.request, !(request.isInTerminal && dialog.holdsTyping) else { return }
      if request.isInTerminal { close() }
      open(id, request)
      show(progress)
    case .progress(let id, let progress) where id == shown?.id: show(progress)
    case .closed(let id, let refusal) where id == shown?.id:
      let request = shown?.request
      close()
      if let refusal, request?.offersPassword(after: refusal) == true { offerPassword(after: refusal) }
    case .serviceLeft where shown != nil: close()
    case .changed where isOfferingPassword:
      Task { if await !needsPassword(), isOfferingPassword, !dialog.holdsTyping { close() } }
    default: break
    }
  }

  private func open(_ id: UInt64, _ request: TouchRequest) {
    (shown, isOfferingPassword) = (Shown(id: id, request: request), false)
    guard !request.isInTerminal else { return }
    let usePassword = Button("Use _Password Instead") { self.dismiss(passwordChosen: true) }
    dialog.setStep(
      request.heading, TouchLines().instruction, details: cards(for: request),
      buttons: [dialog.cancelButton(), usePassword])
    GTKLoop.post(afterMilliseconds: Self.graceMilliseconds) {
      if self.shown?.id == id, !self.dialog.isVisible { self.dialog.present() }
    }
  }

  /// What the service found out stands apart from what the caller claims.
  private func cards(for request: TouchRequest) -> [Widget] {
    func line(_ text: String, atMost lines: Int32) -> Label { Label(text, isCentered: false).limited(toLines: lines) }
    let origin = Label(request.origin, isCentered: false).styled("caption")
    let asker = Box.card("Asked by", [line(request.programName, atMost: 1).styled("heading"), origin])
    let reason = request.reason.map { line("“\($0)”", atMost: 5) }
    let claims = [reason, request.subject.map { line($0, atMost: 2).styled("caption") }].compactMap { $0 }
    return claims.isEmpty ? [asker] : [asker, Box.card("In its own words", claims)]
  }

  private func show(_ progress: TouchProgress) {
    shown?.lines.take(progress)
    guard let shown else { return }
    if shown.request.isInTerminal { return notifier.show(for: shown.request) }
    dialog.setText(shown.lines.instruction)
    dialog.setNote(shown.lines.note, tone: shown.lines.isWarning ? .warning : .quiet)
    if !dialog.isVisible { dialog.present() }
  }

  private func dismiss(passwordChosen: Bool) {
    if let id = shown?.id { Task { await feed?.dismiss(id, passwordChosen: passwordChosen) } }
    close()
  }

  private func close() {
    (shown, isOfferingPassword) = (nil, false)
    dialog.close()
    notifier.withdraw()
  }

  /// A request that gave up after fewer misses than the machine allows has left nothing to lift.
  private func offerPassword(after refusal: Refusal) {
    dialog.run { [self] in
      guard await needsPassword(), !Task.isCancelled else { return }
      isOfferingPassword = true
      let text = refusal.desktopMessage + " Enter your account password to use your finger again."
      dialog.askPassword(refusal.reason.blockHeading, text, action: "_Unlock", cancel: "_Not Now") { password in
        do throws(Refusal) { try await Client().unlock(password: password) } catch { return error.message }
        if self.isOfferingPassword { self.close() }
        return nil
      }
    }
  }

  private func needsPassword() async -> Bool { (try? await Client().status(readers: false).needsPassword) ?? false }
}
