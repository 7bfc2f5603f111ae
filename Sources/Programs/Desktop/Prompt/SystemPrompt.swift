import FingerKey
import FingerKeyMessages
import FingerKeyWidgets
import FingerKeyWording

/// Shows the service's prompts. It can end a request, or pass a password on, but it can never grant one.
@GTKLoop
final class SystemPrompt {
  private struct OpenPrompt {
    let id: UInt64
    let request: TouchRequest
    var lines: TouchLines = TouchLines()
  }

  /// What the dialog's password field is for.
  private enum PasswordField: Equatable {
    /// It unlocks the finger.
    case unlock
    /// It answers the prompt with this id.
    case question(id: UInt64)
    /// Its prompt has ended. It stays only to take the rest of a half-typed password.
    case ended
  }

  /// How long the window stays after a touch has failed, for the question that takes its place.
  private static let questionDelayMilliseconds: UInt32 = 1500
  /// How long the window waits for the reader, so that it does not flash if a request is refused at once.
  private static let showDelayMilliseconds: UInt32 = 120

  private let dialog: StepDialog = StepDialog()
  private let notification: TouchNotification
  private var feed: DesktopFeed?
  /// The prompt that the dialog or the notification shows.
  private var current: OpenPrompt?
  private var passwordField: PasswordField?
  /// The prompt that has ended, while its window waits for the question about the password.
  private var promptBeforeQuestion: UInt64?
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
      self.cancel()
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
      if case .question = passwordField {
        endQuestion()
      }
    case .changed:
      if passwordField == .unlock {
        Task { await withdrawOfferIfUnlocked() }
      }
    }
  }

  private func handleOpened(_ prompt: OpenPrompt) {
    if prompt.request.asksPassword {
      openQuestion(prompt)
      return
    }
    if passwordField != nil {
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
        dismissQuestion()
        close()
      }
      open(prompt)
    }
    if id == current?.id {
      show(progress)
    }
  }

  private func handleClosed(id: UInt64, refusal: Refusal?) {
    if passwordField == .question(id: id) {
      endQuestion()
      return
    }
    guard let prompt = current, prompt.id == id else { return }
    if let refusal, prompt.request.goesOnWithPassword(after: refusal) {
      waitForQuestion(after: id)
      return
    }
    close()
    if let refusal, prompt.request.offersPassword(after: refusal) {
      offerPassword(after: refusal, of: prompt.request)
    }
  }

  // MARK: Showing a prompt

  private func open(_ prompt: OpenPrompt) {
    dismissQuestion()
    current = prompt
    passwordField = nil
    // A terminal shows the prompt itself. The notification follows when the scan begins.
    if prompt.request.isInTerminal { return }

    var buttons = [dialog.makeCancelButton()]
    if prompt.request.canUsePasswordInstead {
      let passwordButton = Button(PromptWindowMessage.usePasswordButton) {
        self.choosePassword()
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

  // MARK: Ending a prompt

  private func cancel() {
    if let id = current?.id {
      dismiss(id)
    }
    dismissQuestion()
    close()
  }

  private func choosePassword() {
    guard let prompt = current else { return }
    dismiss(prompt.id, passwordChosen: true)
    if prompt.request.goesOnWithPassword(after: Refusal(.passwordChosen)) {
      waitForQuestion(after: prompt.id)
    } else {
      close()
    }
  }

  private func dismiss(_ id: UInt64, passwordChosen: Bool = false) {
    Task { await feed?.dismiss(id, passwordChosen: passwordChosen) }
  }

  private func close() {
    current = nil
    passwordField = nil
    promptBeforeQuestion = nil
    dialog.close()
    notification.withdraw()
  }

  // MARK: The service's question about the account password

  /// Keeps the window, and with it the keyboard. If it closed, the first keys of the password could go to the browser.
  private func waitForQuestion(after id: UInt64) {
    current = nil
    promptBeforeQuestion = id
    dialog.setText(PasskeyWindowMessage.oneMoment.text)
    GTKLoop.post(afterMilliseconds: Self.questionDelayMilliseconds) {
      if self.promptBeforeQuestion == id {
        self.close()
      }
    }
  }

  private func openQuestion(_ question: OpenPrompt) {
    // The user must go on seeing what a touch would approve.
    if current != nil {
      dismiss(question.id)
      return
    }
    promptBeforeQuestion = nil
    passwordField = .question(id: question.id)
    dialog.askPassword(
      heading: question.request.heading,
      text: passkeyPasswordInstruction(after: question.request.cause),
      details: RequestCards.make(for: question.request),
      spokenDetails: question.request.effect ?? "",
      submitTitle: PasskeyWindowMessage.approveButton
    ) { password in
      await self.answerQuestion(question.id, with: password)
    }
  }

  /// Returns the error text if the service refuses. If it accepts, it closes the prompt.
  private func answerQuestion(_ id: UInt64, with password: Secret) async -> String? {
    if passwordField == .ended {
      close()
      return nil
    }
    do throws(Refusal) {
      try await feed?.givePassword(password, for: id)
    } catch {
      return error.message
    }
    return nil
  }

  private func endQuestion() {
    guard dialog.hasTypedPassword else {
      close()
      return
    }
    // The rest of the password would go to another window.
    passwordField = .ended
    dialog.setNote(PasskeyMessage.questionHasEnded.text, tone: .warning)
  }

  private func dismissQuestion() {
    guard case .question(let id) = passwordField else { return }
    dismiss(id)
  }

  // MARK: Offering the account password

  private func offerPassword(after refusal: Refusal, of request: TouchRequest) {
    dialog.run { [self] in
      // A request may give up after fewer failed scans than the machine allows. Nothing is blocked then.
      guard await needsPassword() else { return }
      if Task.isCancelled || passwordField != nil { return }
      passwordField = .unlock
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
    if passwordField == .unlock {
      close()
    }
    return nil
  }

  /// Closes the password field if the finger was unlocked in another way.
  private func withdrawOfferIfUnlocked() async {
    if await needsPassword() { return }
    // Another prompt may have replaced the field while the service was asked.
    guard passwordField == .unlock else { return }
    // The rest of the password would go to another window.
    if dialog.hasTypedPassword { return }
    close()
  }

  private func needsPassword() async -> Bool {
    let status = try? await Client().status(readers: false)
    return status?.needsPassword ?? false
  }
}
