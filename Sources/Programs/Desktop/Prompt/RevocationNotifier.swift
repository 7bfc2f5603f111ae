import FingerKey
import FingerKeyDBus
import FingerKeyMessages
import FingerKeySystem
import FingerKeyWidgets
import FingerKeyWording
import Fprint

/// Tells the user what was revoked or suspended when another program has changed the fingers. It never polls.
@EventLoop
final class RevocationNotifier {
  private struct ShownNotice {
    let id: Int
    let notice: RevocationNotice
    var activationToken: String?
  }

  private let daemon: NotificationDaemon
  private let knownRevocations: KnownRevocations = KnownRevocations()
  private let checkRequests: Mailbox<Bool> = Mailbox()
  private var shownNotice: ShownNotice?
  /// While this is false, fprintd's activity is no reason to start the service.
  private var mayHaveValidCredentials: Bool = true
  /// Whether a notice found no daemon, as can happen early in a login.
  private var isWaitingForDaemon: Bool = false

  init(daemon: NotificationDaemon) {
    self.daemon = daemon
  }

  /// Runs for as long as the process does.
  func run() async throws {
    try daemon.watch { self.handle($0) }
    // The service notices a change only when it is asked something.
    try Fprintd().watchForPrintChanges {
      if self.mayHaveValidCredentials {
        self.requestCheck()
      }
    }
    _ = try await DesktopFeed(prompts: false) { news in
      guard news == .changed else { return }
      EventLoop.start { self.requestCheck() }
    }
    while await checkRequests.next() != nil {
      checkRequests.clear()
      await check()
    }
  }

  private func requestCheck() {
    if checkRequests.count == 0 {
      checkRequests.post(true)
    }
  }

  private func check() async {
    guard let credentials = try? await Client().credentials() else { return }
    guard let lasting = try? await Client().lastingCredentials(among: credentials) else { return }
    knownRevocations.forgetEndedSuspensions(among: lasting)

    let valid = credentials.filter { $0.revocation == nil && !$0.isLasting }
    mayHaveValidCredentials = !valid.isEmpty || lasting.contains(where: \.trustsFingers)

    if let shown = shownNotice, shown.notice.isSettled(credentials: credentials, lasting: lasting) {
      shownNotice = nil
      await daemon.withdraw(shown.id)
    }

    let revoked = await knownRevocations.unknown(among: credentials)
    let suspended = await knownRevocations.unknownSuspensions(among: lasting)
    if revoked.isEmpty, suspended.isEmpty { return }
    await announce(revoked: revoked, suspended: suspended)
  }

  private func announce(revoked: [Credential], suspended: [LastingCredential]) async {
    let notice = RevocationNotice(revoked: revoked, suspended: suspended)
    isWaitingForDaemon = true
    let body = await daemon.readsMarkup() ? notice.bodyAsMarkup : notice.body
    var content = NotificationDaemon.Content(summary: notice.summary, body: body, staysUntilDismissed: true)
    if notice.includesSignIn {
      content.actions.append((SettingsOption.turnOn.rawValue, RevocationNoticeMessage.turnOnButton))
    } else if notice.includesSuspensions {
      content.actions.append((SettingsOption.resume.rawValue, RevocationNoticeMessage.resumeButton))
    }
    content.actions.append((NotificationDaemon.defaultAction, RevocationNoticeMessage.openSettingsButton))

    guard let id = await daemon.show(content) else { return }
    isWaitingForDaemon = false
    shownNotice = ShownNotice(id: id, notice: notice)
    knownRevocations.add(revoked)
    knownRevocations.addSuspensions(suspended)
  }

  private func handle(_ event: NotificationDaemon.Event) {
    switch event {
    case .started:
      shownNotice = nil
      if isWaitingForDaemon {
        requestCheck()
      }
    case .activationToken(let id, let token):
      guard id == shownNotice?.id else { return }
      shownNotice?.activationToken = token
    case .actionChosen(let id, let key):
      guard let notice = shownNotice, notice.id == id else { return }
      let command = SettingsOption(rawValue: key)?.command ?? SettingsOption.program
      GTKLoop.post {
        DesktopApplication.launch(command, activationToken: notice.activationToken)
      }
    }
  }
}
