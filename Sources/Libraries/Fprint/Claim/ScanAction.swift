/// What a claimed reader scans a finger for.
enum ScanAction {
  case verify
  case enroll

  var startMethod: DeviceMethod {
    switch self {
    case .verify: .verifyStart
    case .enroll: .enrollStart
    }
  }

  var stopMethod: DeviceMethod {
    switch self {
    case .verify: .verifyStop
    case .enroll: .enrollStop
    }
  }
}
