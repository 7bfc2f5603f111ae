import FingerKey
import FingerKeyWidgets
import FingerKeyWording
import Fprint

/// The settings window. It reads everything again whenever something may have changed, and polls nothing.
@GTKLoop
final class SettingsWindow {
  private struct FingerItem: Equatable {
    let finger: Finger
    let enrolled: Int?
  }

  /// The journal has an event only a moment after the service has announced it.
  private static let journalLagMilliseconds: UInt32 = 500

  private let toggle: Switch = Switch().named("Fingerprint Sign-In")
  private let toggleRow: Row
  private let addFinger: Button
  private let problems: List<Overview.Problem> = List(Group())
  private let fingers: List<FingerItem>
  private let otherPrints: List<String> = List(Group("Other Prints"))
  private let apps: List<Credential> = List(Group("Apps"), ifEmpty: "No app uses your finger yet")
  private let keys: List<Credential> = List(Group("Keys"), ifEmpty: "No app has a key")
  private let protection: List<Protection> = List(Group("Secrets"))
  private let activity: List<AuditEvent> = List(Group("Recent Activity"), ifEmpty: "Nothing yet")
  private let window: PageWindow
  private let flows: Flows
  private var isReading: Bool = false
  private var isStale: Bool = false

  init() {
    toggleRow = Row("Fingerprint Sign-In", "Checking…", control: toggle)
    let top = Group()
    top.setRows([toggleRow])
    addFinger = Button("_Add Finger…").styled("flat")
    fingers = List(Group("Fingers", action: addFinger), ifEmpty: "No finger is enrolled")
    window = PageWindow(
      title: "Fingerprint",
      groups: [
        top, problems.group, fingers.group, otherPrints.group, apps.group, keys.group, protection.group, activity.group,
      ])
    flows = Flows(over: window)
    toggle.isEnabled = false
    toggle.onAsk = { [flows] in $0 ? flows.enable() : flows.disable() }
    addFinger.onClick { [flows] in flows.addFinger() }
    flows.onChange = { self.refresh() }
    window.onFocus { self.refresh() }
    Task { _ = try? await DesktopFeed(prompts: false) { news in GTKLoop.post { self.hear(news) } } }
    Task { try? await watchReaders() }
    refresh()
  }

  func present() { window.present() }

  private func watchReaders() async throws { for try await _ in Fprintd().watchReaders() { refresh() } }

  private func hear(_ news: DesktopFeed.News) {
    guard news == .changed else { return }
    refresh()
    GTKLoop.post(afterMilliseconds: Self.journalLagMilliseconds) { self.refresh() }
  }

  /// One reading at a time, so that an older one cannot overtake a newer.
  private func refresh() {
    isStale = true
    guard !exchange(&isReading, with: true) else { return }
    Task {
      while exchange(&isStale, with: false) {
        do throws(Refusal) {
          let snapshot = try await SettingsModel()
          show(Overview(snapshot.status, isSetUp: snapshot.isSetUp), snapshot)
          activity.show(try? await Client().log(limit: 8).reversed()) { Row($0.title, $0.subtitle) }
        } catch {
          show(Overview(failure: error), nil)
          activity.show(nil) { Row($0.title) }
        }
      }
      isReading = false
    }
  }

  private func show(_ overview: Overview, _ snapshot: SettingsModel?) {
    (toggle.isOn, toggle.isEnabled) = (overview.isOn, overview.canSwitch)
    toggleRow.setSubtitle(overview.subtitle)
    problems.show(overview.problem.map { [$0] }) {
      Row($0.title, $0.detail, icon: Icon("dialog-warning-symbolic").styled("warning"), control: $0.remedy.map(button))
    }
    let items = snapshot?.fingers.map { finger in
      FingerItem(finger: finger, enrolled: snapshot?.status.fingers.first { $0.finger == finger }?.enrolled)
    }
    fingers.show(snapshot?.prints.isEmpty == false ? items : nil, row: row)
    addFinger.isEnabled = snapshot?.prints.contains { $0.fingers.count < Finger.allCases.count } == true
    otherPrints.show(snapshot?.otherPrintNames) { Row($0, "Remove it with “fingerkey delete --all” in a terminal.") }
    apps.show(snapshot?.credentials.filter { $0.kind == .token }, row: row)
    keys.show(snapshot?.status.listsKeys == true ? snapshot?.credentials.filter { $0.kind == .key } : nil, row: row)
    protection.show(snapshot.map { [$0.status.protection] }) { Row($0.title, $0.subtitle) }
  }

  private func button(for remedy: Overview.Remedy) -> Button {
    switch remedy {
    case .unlock: Button("_Unlock…", action: flows.unlock)
    case .enable: Button("_Turn On Again…", action: flows.enable)
    case .retry: Button("_Try Again", action: refresh)
    }
  }

  private func row(for item: FingerItem) -> Row {
    let remove = removeButton("Remove the \(item.finger.spokenName)") { self.flows.remove(item.finger) }
    return Row(
      item.finger.title, item.enrolled.map { "Added " + dateText($0) } ?? "", icon: Icon(Icon.fingerprint, size: 24),
      control: remove)
  }

  private func row(for credential: Credential) -> Row {
    let name = "Remove the \(credential.kind.rawValue) of \(credential.title)"
    return Row(credential.title, credential.subtitle, control: removeButton(name) { self.flows.remove(credential) })
  }

  private func removeButton(_ name: String, action: @escaping @GTKLoop () -> Void) -> Button {
    Button(icon: "user-trash-symbolic", name: name, action: action)
  }
}
