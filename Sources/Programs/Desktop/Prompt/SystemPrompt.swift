import FingerKey
import FingerKeyMessages
import FingerKeyWidgets
import FingerKeyWording

/// Shows the service's prompts. It can end a request, but it can never grant one.
@GTKLoop
final class SystemPrompt {
  private struct OpenPrompt {
    let id: UInt64
    let request: TouchRequest
    var lines: TouchLines = TouchLines()
  }

  /// How long the window waits for the reader, so that it does not flash if a request is refused at once.
  private static let showDelayMilliseconds: UInt32 = 120

  private let dialog: StepDialog = StepDialog()
  private let notification: TouchNotification
  private var feed: DesktopFeed?
  /// The prompt that the dialog or the notification shows.
  private var current: OpenPrompt?
  private var isOfferingPassword: Bool = false
  /// A prompt that opened while the password field was shown. It replaces the field only once its scan
  /// begins, because hiding the field would send the rest of the password to another window.
  private var queued: OpenPrompt?

  init(notification: TouchNotification) {
    self.notification = notification
  }

  /// Starts to follow the service. The closures that it installs keep this object alive.
  func start() {
    dialog.preload()
    dialog.onCancel = {
      self.dismiss(passwordChosen: false)
    }
    Task {
      do throws(Refusal) {
        feed = try await DesktopFeed(prompts: true) { news in
          GTKLoop.post { self.handle(news) }
        }
      } catch {
        DesktopApplication.fail(with: PromptWindowMessage.noSystemBus)
      }
    }
  }

  // MARK: Events from the service

  private func handle(_ news: DesktopFeed.DesktopEvent) {
    switch news {
    case .opened(let id, let request):
      handleOpened(OpenPrompt(id: id, request: request))
    case .progress(let id, let progress):
      handleProgress(progress, id: id)
    case .closed(let id, let refusal):
      handleClosed(id: id, refusal: refusal)
    case .serviceLeft:
      if current != nil {
        close()
      }
    case .changed:
      if isOfferingPassword {
        Task { await withdrawOfferIfUnlocked() }
      }
    }
  }

  private func handleOpened(_ prompt: OpenPrompt) {
    if isOfferingPassword {
      queued = prompt
      return
    }
    close()
    open(prompt)
  }

  private func handleProgress(_ progress: TouchProgress, id: UInt64) {
    if let prompt = queued, prompt.id == id {
      queued = nil
      if prompt.request.isInTerminal {
        // A notification is not worth losing a half-typed password.
        if dialog.hasTypedPassword { return }
        close()
      }
      open(prompt)
    }
    if id == current?.id {
      show(progress)
    }
  }

  private func handleClosed(id: UInt64, refusal: Refusal?) {
    guard let prompt = current, prompt.id == id else { return }
    close()
    if let refusal, prompt.request.offersPassword(after: refusal) {
      offerPassword(after: refusal, of: prompt.request)
    }
  }

  // MARK: Showing a prompt

  private func open(_ prompt: OpenPrompt) {
    current = prompt
    isOfferingPassword = false
    // A terminal shows the prompt itself. The notification follows when the scan begins.
    if prompt.request.isInTerminal { return }

    var buttons = [dialog.makeCancelButton()]
    if prompt.request.canUsePasswordInstead {
      let passwordButton = Button(PromptWindowMessage.usePasswordButton) {
        self.dismiss(passwordChosen: true)
      }
      buttons.append(passwordButton)
    }
    dialog.setStep(
      heading: prompt.request.heading,
      text: prompt.lines.instruction,
      tone: prompt.request.isForwarded ? .warning : .accent,
      details: RequestCards.make(for: prompt.request),
      spokenDetails: prompt.request.effect ?? "",
      buttons: buttons)
    GTKLoop.post(afterMilliseconds: Self.showDelayMilliseconds) { [id = prompt.id] in
      if self.current?.id == id {
        self.presentIfHidden()
      }
    }
  }

  private func show(_ progress: TouchProgress) {
    current?.lines.update(with: progress)
    guard let prompt = current else { return }
    if prompt.request.isInTerminal {
      notification.show(for: prompt.request)
      return
    }
    let lines = prompt.lines
    dialog.setText(lines.instruction)
    dialog.setNote(lines.note, tone: lines.isWarning ? .warning : .quiet)
    presentIfHidden()
  }

  private func presentIfHidden() {
    if !dialog.isVisible {
      dialog.present()
    }
  }

  /// Ends the request at the user's wish.
  private func dismiss(passwordChosen: Bool) {
    if let id = current?.id {
      Task { await feed?.dismiss(id, passwordChosen: passwordChosen) }
    }
    close()
  }

  private func close() {
    current = nil
    isOfferingPassword = false
    dialog.close()
    notification.withdraw()
  }

  // MARK: Offering the account password

  private func offerPassword(after refusal: Refusal, of request: TouchRequest) {
    dialog.run { [self] in
      // A request may give up after fewer failed scans than the machine allows. Nothing is blocked then.
      guard await needsPassword() else { return }
      if Task.isCancelled { return }
      isOfferingPassword = true
      let offer = request.unlockOffer(after: refusal)
      dialog.askPassword(
        heading: offer.heading,
        text: offer.text,
        submitTitle: WindowMessage.unlockButton,
        cancelTitle: PromptWindowMessage.notNowButton
      ) { password in
        await self.unlock(password: password)
      }
    }
  }

  /// Returns the error text if the service refuses.
  private func unlock(password: Secret) async -> String? {
    do throws(Refusal) {
      try await Client().unlock(password: password)
    } catch {
      return error.message
    }
    if isOfferingPassword {
      close()
    }
    return nil
  }

  /// Closes the password field if the finger was unlocked in another way.
  private func withdrawOfferIfUnlocked() async {
    if await needsPassword() { return }
    // Another prompt may have replaced the field while the service was asked.
    guard isOfferingPassword else { return }
    // The rest of the password would go to another window.
    if dialog.hasTypedPassword { return }
    close()
  }

  private func needsPassword() async -> Bool {
    let status = try? await Client().status(readers: false)
    return status?.needsPassword ?? false
  }
}
