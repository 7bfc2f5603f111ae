import FingerKey
import FingerKeyMessages
import FingerKeyWidgets
import FingerKeyWording

/// The part of the settings window that has the switch for passkeys, and their list.
@GTKLoop
final class PasskeySection {
  let controls: RowGroup = RowGroup(title: PasskeyWindowMessage.sectionTitle)
  let list: ListSection<PasskeyRow> = ListSection()
  /// Is called when the user moves the switch.
  var onSwitch: @GTKLoop (_ turnOn: Bool) -> Void = { _ in }
  var onRemove: @GTKLoop (Passkey) -> Void = { _ in }

  private let toggle: Switch = Switch()
  private let search: SearchEntry = SearchEntry(name: PasskeyWindowMessage.search)
  private let searchRow: ActionRow
  private var passkeys: [Passkey] = []

  /// Creates a hidden section.
  init() {
    let switchName = PasskeyWindowMessage.switchName.text
    let switchRow = ActionRow(
      title: switchName,
      subtitle: PasskeyWindowMessage.switchPurpose.text,
      controls: [toggle.withAccessibleName(switchName)])
    searchRow = ActionRow(title: PasskeyWindowMessage.search.text, controls: [search])
    controls.setRows([switchRow, searchRow])
    controls.isVisible = false
    toggle.onRequest = { [unowned self] turnOn in onSwitch(turnOn) }
    search.onChange { [unowned self] in showMatches() }
  }

  func show(_ newPasskeys: [Passkey], isEnabled: Bool) {
    passkeys = newPasskeys
    toggle.isOn = isEnabled
    // A search that still filters the list must stay in reach.
    searchRow.isVisible = passkeys.count > PasskeyRow.mostPasskeys || !search.text.isEmpty
    searchRow.setSubtitle(PasskeyCommandMessage.listItem(count: passkeys.count).text)
    controls.isVisible = true
    showMatches()
  }

  func hide() {
    passkeys = []
    controls.isVisible = false
    list.hide()
  }

  private func showMatches() {
    list.show(PasskeyRow.rows(for: passkeys, matching: search.text), makeRow: makeRow)
  }

  private func makeRow(for row: PasskeyRow) -> ActionRow {
    switch row {
    case .note(let message):
      return ActionRow(title: message.text).styled(.dimmed)
    case .passkey(let passkey):
      let removeButton = Button(icon: Icon.trash, name: passkey.removeButtonName) { [unowned self] in
        onRemove(passkey)
      }
      return ActionRow(title: passkey.site, subtitle: passkey.subtitle, controls: [removeButton])
    }
  }
}
