import FingerKey
import FingerKeyDBus
import FingerKeyMessages
import FingerKeySystem
import FingerKeyWidgets
import FingerKeyWording
import Fprint

/// Tells the user what was revoked when another program has changed the fingers. It never polls.
@EventLoop
final class RevocationNotifier {
  private struct ShownNotice {
    let id: Int
    let includesSignIn: Bool
    var activationToken: String?
  }

  private static let turnOnAction: String = "turn-on"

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
    let valid = credentials.filter { $0.revocation == nil }
    mayHaveValidCredentials = !valid.isEmpty

    let isSignInOn = valid.contains { $0.kind == .signIn }
    if isSignInOn, let notice = shownNotice, notice.includesSignIn {
      shownNotice = nil
      await daemon.withdraw(notice.id)
    }

    let unknown = await knownRevocations.unknown(among: credentials)
    if !unknown.isEmpty {
      await announce(unknown)
    }
  }

  private func announce(_ revoked: [Credential]) async {
    let notice = RevocationNotice(revoked: revoked)
    isWaitingForDaemon = true
    let body = await daemon.readsMarkup() ? notice.bodyAsMarkup : notice.body
    var content = NotificationDaemon.Content(summary: notice.summary, body: body, staysUntilDismissed: true)
    if notice.includesSignIn {
      content.actions.append((Self.turnOnAction, RevocationNoticeMessage.turnOnButton))
    }
    content.actions.append((NotificationDaemon.defaultAction, RevocationNoticeMessage.openSettingsButton))

    guard let id = await daemon.show(content) else { return }
    isWaitingForDaemon = false
    shownNotice = ShownNotice(id: id, includesSignIn: notice.includesSignIn)
    knownRevocations.add(revoked)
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
      let command = key == Self.turnOnAction ? "fingerkey-settings --turn-on" : "fingerkey-settings"
      GTKLoop.post {
        DesktopApplication.launch(command, activationToken: notice.activationToken)
      }
    }
  }
}
