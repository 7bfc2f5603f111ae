import FingerKey
import FingerKeyMessages

extension Protection {
  package var title: String {
    switch self {
    case .tpm: SettingsWindowMessage.tpmTitle.text
    case .hostKey: SettingsWindowMessage.hostKeyTitle.text
    }
  }

  package var subtitle: String {
    switch self {
    case .tpm: SettingsWindowMessage.tpmDetail.text
    case .hostKey: SettingsWindowMessage.hostKeyDetail.text
    }
  }
}
