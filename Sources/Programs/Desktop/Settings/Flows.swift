import FingerKey
import FingerKeyWidgets
import FingerKeyWording

/// What the window's controls lead to, one at a time in one dialog. This file has sign-in and apps.
@GTKLoop
final class Flows {
  let dialog: Dialog
  /// Called when a flow ends, in whatever way.
  var onChange: @GTKLoop () -> Void = {}

  init(over window: PageWindow) {
    dialog = Dialog(over: window)
    dialog.onCancel = { [unowned self] in onChange() }
  }

  /// Starts from a new reading, so that what the user agrees to is not what was true a while ago.
  func begin(_ step: @escaping @GTKLoop (SettingsModel) -> Void) {
    dialog.run { [self] in
      do throws(Refusal) {
        let snapshot = try await SettingsModel()
        if let frozen = snapshot.status.frozen { throw frozen }
        if !Task.isCancelled { step(snapshot) }
      } catch {
        fail("The Status Cannot Be Read", error.message)
      }
    }
  }

  func finish() {
    if !Task.isCancelled { dialog.close() }
    onChange()
  }

  /// A flow that the user has cancelled says no more. With `retry`, it offers another try.
  func fail(_ heading: String, _ text: String, retry: (@GTKLoop () -> Void)? = nil) {
    if !Task.isCancelled { dialog.tell(heading, text, retry: retry) }
    onChange()
  }

  func enable() {
    begin { [self] snapshot in
      let status = snapshot.status
      if let enableBlocker = status.enableBlocker { return fail("Sign-In Is Still Off", enableBlocker.message) }
      if status.support == .notEnrolled { return chooseFinger(snapshot, thenEnable: true) }
      // Without it the service would trust whatever is enrolled by then, not what is shown here.
      guard let enrollment = status.enrollment else {
        return fail("Sign-In Is Still Off", (status.printStoreFault ?? Refusal(.enrollmentUnknown)).message)
      }
      dialog.askPassword(
        "Turn On Fingerprint Sign-In", "Enter your password, then confirm with a finger.",
        details: trustedFingers(in: status), action: "C_ontinue"
      ) { await self.enable(password: $0, enrollment: enrollment) }
    }
  }

  func disable() {
    askPassword(
      "Turn Off Fingerprint Sign-In", "Your fingers stay enrolled, and apps keep using them.", action: "_Turn Off"
    ) { password throws(Refusal) in try await Client().disable(password: password) }
  }

  func unlock() {
    askPassword(
      "Unlock Fingerprint", "Enter your account password to use your finger again.", action: "_Unlock"
    ) { password throws(Refusal) in try await Client().unlock(password: password) }
  }

  func remove(_ credential: Credential) {
    guard let app = credential.app else { return }
    let text = "The \(credential.kind.rawValue) of \(credential.title) will be erased."
    confirmRemoval("Stop Using Fingerprint in This App?", text) { [self] in
      do throws(Refusal) {
        _ = credential.kind == .key ? try await Client().deleteKey(for: app) : try await Client().deleteToken(for: app)
        finish()
      } catch {
        fail("Nothing Was Removed", error.message)
      }
    }
  }

  /// The keyboard starts at Cancel.
  func confirmRemoval(
    _ heading: String, _ text: String, details: [Widget] = [], work: @escaping @GTKLoop () async -> Void
  ) {
    let cancel = dialog.cancelButton()
    let remove = Button("_Remove") { [dialog] in
      dialog.setStep(heading, "Removing…", icon: "user-trash-symbolic", tone: .quiet, buttons: [dialog.cancelButton()])
      dialog.run(work)
    }
    dialog.setStep(
      heading, text, icon: "user-trash-symbolic", tone: .error, details: details,
      buttons: [cancel, remove.styled("destructive-action")], focus: cancel)
    dialog.present()
  }

  private func askPassword(
    _ heading: String, _ text: String, action: String,
    work: @escaping @GTKLoop (Secret) async throws(Refusal) -> Void
  ) {
    dialog.askPassword(heading, text, action: action) { password in
      do throws(Refusal) { try await work(password) } catch { return error.desktopMessage }
      self.finish()
      return nil
    }
  }

  private func trustedFingers(in status: Status) -> [Widget] {
    let marks: [Status.EnrolledFinger.Change: String] =
      status.hasTrustedFingers ? [.added: " (new)", .replaced: " (replaced)"] : [:]
    let present = status.fingers.filter { $0.change != .removed }
    let lines = present.map { entry in
      let (mark, date) = (marks[entry.change], entry.enrolled.map { ", added " + dateText($0) } ?? "")
      let line = Label(entry.finger.title + date + (mark ?? ""), isCentered: false)
      return mark == nil ? line : line.styled("warning", "heading")
    }
    let advice =
      present.contains { marks[$0.change] != nil } ? "If you did not add a marked finger, remove it first." : ""
    return [
      Box.card(
        "These fingers will sign in as \(status.user)", lines + [Label(advice, isCentered: false).styled("caption")])
    ]
  }

  /// Returns the complaint about a wrong password.
  private func enable(password: Secret, enrollment: String) async -> String? {
    let touch = TouchStep(in: dialog, heading: "Confirm With a Finger")
    defer { touch.end() }
    do throws(Refusal) {
      let prompt = Prompt(reason: nil) { progress in GTKLoop.post { touch.show(progress) } }
      try await Client().enable(password: password, enrollment: enrollment, prompt: prompt)
      finish()
    } catch {
      switch error.reason {
      case .wrongPassword: return error.message
      case .cancelled, .passwordChosen: if !Task.isCancelled { dialog.close() }
      default: fail("Sign-In Is Still Off", error.desktopMessage)
      }
    }
    return nil
  }
}
