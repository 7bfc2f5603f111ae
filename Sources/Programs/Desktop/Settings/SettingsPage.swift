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
  private let sshKeys: ListSection<SSHKey> = ListSection(
    title: SSHKeyWindowMessage.sectionTitle,
    placeholder: SSHKeyWindowMessage.noKeys)
  private let passkeys: PasskeySection = PasskeySection()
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
      controls: [signInSwitch.withAccessibleName(switchName)])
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
        sshKeys.group,
        passkeys.controls,
        passkeys.list.group,
        protection.group,
        activity.group,
      ])
    actions = SettingsActions(over: window)

    signInSwitch.isEnabled = false
    signInSwitch.onRequest = { [actions] turnOn in
      if turnOn {
        actions.trustFingers(to: .enableSignIn)
      } else {
        actions.disable()
      }
    }
    addFingerButton.onClick { [actions] in
      actions.addFinger()
    }
    passkeys.onSwitch = actions.switchPasskeys
    passkeys.onRemove = actions.remove
  }

  // MARK: Showing the state

  /// Updates every section except the recent activity.
  func show(_ model: SettingsModel) {
    showOverview(Overview(model.status, isSetUp: model.isSetUp, lasting: model.lastingCredentials))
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
    sshKeys.show(model.sshKeys, makeRow: makeSSHKeyRow)
    passkeys.show(model.passkeys, isEnabled: model.passkeyStatus.isEnabled)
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
    sshKeys.hide()
    passkeys.hide()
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
    problems.show([overview.problem, overview.suspension].compactMap { $0 }, makeRow: makeProblemRow)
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
    let button = problem.remedy.map(makeButton)
    return ActionRow(
      title: problem.title.text,
      subtitle: problem.detail,
      icon: Icon(Icon.warning).styled(.warning),
      controls: [button].compactMap { $0 })
  }

  private func makeButton(for remedy: SettingsProblem.Remedy) -> Button {
    switch remedy {
    case .unlock:
      Button(SettingsWindowMessage.unlockButton, action: actions.unlock)
    case .enable:
      Button(SettingsWindowMessage.turnOnAgainButton) { [actions] in actions.trustFingers(to: .enableSignIn) }
    case .resume:
      Button(LastingWindowMessage.resumeButton) { [actions] in actions.trustFingers(to: .resume) }
    case .setUp:
      Button(SetupWindowMessage.setUpButton, action: actions.setUp).styled(.suggestedAction)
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
      controls: [removeButton])
  }

  private func makeCredentialRow(for credential: Credential) -> ActionRow {
    let removeButton = Button(icon: Icon.trash, name: credential.removeButtonName) { [actions] in
      actions.remove(credential)
    }
    return ActionRow(
      title: credential.title,
      subtitle: credential.subtitle,
      controls: [removeButton])
  }

  private func makeSSHKeyRow(for key: SSHKey) -> ActionRow {
    let copyButton = Button(icon: Icon.copy, name: SSHKeyWindowMessage.copyButton(name: key.name)) { [actions] in
      actions.copyPublicKey(of: key)
    }
    let removeButton = Button(icon: Icon.trash, name: SSHKeyWindowMessage.removeButton(name: key.name)) { [actions] in
      actions.remove(key)
    }
    let isRevoked = key.revocation != nil
    return ActionRow(
      title: key.name,
      subtitle: key.subtitle,
      controls: isRevoked ? [removeButton] : [copyButton, removeButton])
  }
}
