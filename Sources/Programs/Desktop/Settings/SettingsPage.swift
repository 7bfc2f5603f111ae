import FingerKey
import FingerKeyMessages
import FingerKeyWidgets
import FingerKeyWording

/// The widgets of the settings window. It shows what it is given, and connects the controls to `actions`.
@GTKLoop
final class SettingsPage {
  private struct FingerItem: Equatable {
    let finger: Finger
    /// Seconds since 1970.
    let enrolled: Int?
  }

  let window: PageWindow
  let actions: SettingsActions
  /// Is called when the user asks to read the status again.
  var onRetry: @GTKLoop () -> Void = {}

  private let signInSwitch: Switch = Switch()
  private let signInRow: ActionRow
  private let addFingerButton: Button = Button(SettingsWindowMessage.addFingerButton)
  private let problems: ListSection<SettingsProblem> = ListSection()
  private let fingers: ListSection<FingerItem>
  private let otherPrints: ListSection<String> = ListSection(
    title: SettingsWindowMessage.otherPrintsTitle)
  private let tokens: ListSection<Credential> = ListSection(
    title: SettingsWindowMessage.appsTitle,
    placeholder: SettingsWindowMessage.noApps)
  private let keys: ListSection<Credential> = ListSection(
    title: SettingsWindowMessage.keysTitle,
    placeholder: SettingsWindowMessage.noKeys)
  private let protection: ListSection<Protection> = ListSection(
    title: SettingsWindowMessage.secretsTitle)
  private let activity: ListSection<AuditEvent> = ListSection(
    title: SettingsWindowMessage.activityTitle,
    placeholder: SettingsWindowMessage.noActivity)

  init() {
    let switchName = SettingsWindowMessage.signInSwitch.text
    signInRow = ActionRow(
      title: switchName,
      subtitle: WindowMessage.checking.text,
      control: signInSwitch.withAccessibleName(switchName))
    let signInGroup = RowGroup()
    signInGroup.setRows([signInRow])
    fingers = ListSection(
      title: SettingsWindowMessage.fingersTitle,
      headerButton: addFingerButton.styled(.flat),
      placeholder: SettingsWindowMessage.noFingers)
    window = PageWindow(
      title: WindowMessage.applicationName,
      groups: [
        signInGroup,
        problems.group,
        fingers.group,
        otherPrints.group,
        tokens.group,
        keys.group,
        protection.group,
        activity.group,
      ])
    actions = SettingsActions(over: window)

    signInSwitch.isEnabled = false
    signInSwitch.onRequest = { [actions] turnOn in
      if turnOn {
        actions.enable()
      } else {
        actions.disable()
      }
    }
    addFingerButton.onClick { [actions] in
      actions.addFinger()
    }
  }

  // MARK: Showing the state

  /// Updates every section except the recent activity.
  func show(_ model: SettingsModel) {
    showOverview(Overview(model.status, isSetUp: model.isSetUp))
    showFingers(in: model)
    otherPrints.show(model.otherPrintNames) { name in
      ActionRow(title: name, subtitle: SettingsWindowMessage.otherPrintAdvice.text)
    }
    tokens.show(model.credentials(of: .token), makeRow: makeCredentialRow)
    if model.status.listsKeys {
      keys.show(model.credentials(of: .key), makeRow: makeCredentialRow)
    } else {
      keys.hide()
    }
    protection.show([model.status.protection]) { protection in
      ActionRow(title: protection.title, subtitle: protection.subtitle)
    }
  }

  /// Shows why the status cannot be read, and hides the other sections.
  func show(failure: Refusal) {
    showOverview(Overview(failure: failure))
    fingers.hide()
    addFingerButton.isEnabled = false
    otherPrints.hide()
    tokens.hide()
    keys.hide()
    protection.hide()
    activity.hide()
  }

  func showActivity(_ events: [AuditEvent]) {
    activity.show(events) { event in
      ActionRow(title: event.title, subtitle: event.subtitle)
    }
  }

  func hideActivity() {
    activity.hide()
  }

  private func showOverview(_ overview: Overview) {
    signInSwitch.isOn = overview.isOn
    signInSwitch.isEnabled = overview.canSwitch
    signInRow.setSubtitle(overview.subtitle)
    if let problem = overview.problem {
      problems.show([problem], makeRow: makeProblemRow)
    } else {
      problems.hide()
    }
  }

  private func showFingers(in model: SettingsModel) {
    let hasReader = !model.prints.isEmpty
    if hasReader {
      let items = model.fingers.map { finger in
        FingerItem(finger: finger, enrolled: model.enrollmentTime(of: finger))
      }
      fingers.show(items, makeRow: makeFingerRow)
    } else {
      fingers.hide()
    }
    addFingerButton.isEnabled = model.canAddFinger
  }

  // MARK: Rows

  private func makeProblemRow(for problem: SettingsProblem) -> ActionRow {
    ActionRow(
      title: problem.title.text,
      subtitle: problem.detail,
      icon: Icon(Icon.warning).styled(.warning),
      control: problem.remedy.map(makeButton))
  }

  private func makeButton(for remedy: SettingsProblem.Remedy) -> Button {
    switch remedy {
    case .unlock:
      Button(SettingsWindowMessage.unlockButton, action: actions.unlock)
    case .enable:
      Button(SettingsWindowMessage.turnOnAgainButton, action: actions.enable)
    case .retry:
      Button(WindowMessage.tryAgainButton) { self.onRetry() }
    }
  }

  private func makeFingerRow(for item: FingerItem) -> ActionRow {
    let buttonName = SettingsWindowMessage.removeFingerButton(finger: item.finger.spokenName)
    let removeButton = Button(icon: Icon.trash, name: buttonName) { [actions] in
      actions.remove(item.finger)
    }
    var subtitle = ""
    if let enrolled = item.enrolled {
      subtitle = SettingsWindowMessage.added(date: dateText(enrolled)).text
    }
    return ActionRow(
      title: item.finger.messages.title.text,
      subtitle: subtitle,
      icon: Icon(Icon.fingerprint, size: 24),
      control: removeButton)
  }

  private func makeCredentialRow(for credential: Credential) -> ActionRow {
    let removeButton = Button(icon: Icon.trash, name: credential.removeButtonName) { [actions] in
      actions.remove(credential)
    }
    return ActionRow(
      title: credential.title,
      subtitle: credential.subtitle,
      control: removeButton)
  }
}
