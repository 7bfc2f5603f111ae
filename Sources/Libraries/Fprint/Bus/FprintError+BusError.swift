import FingerKeyDBus

extension FprintError {
  /// Translates the error of a call to fprintd.
  init(bus error: BusError) {
    self.init(Self.kind(of: error))
  }

  private static func kind(of error: BusError) -> Kind {
    if let name = error.name(after: FprintdBus.errorPrefix) {
      // The others are Internal, NoActionInProgress, InvalidFingername, and any that a later fprintd adds.
      return FprintdErrorName(rawValue: name)?.kind ?? .readerFault
    }
    if error == .cancelled { return .cancelled }
    switch error.standardError {
    case .accessDenied, .interactiveAuthorizationRequired:
      return .permissionDenied
    case .unknownObject, .unknownMethod:
      // GDBus answers UnknownMethod for a reader that has been unplugged.
      return .noReader
    case .noReply, .serviceUnknown, nil:
      return .stopped
    }
  }
}

/// The errors of fprintd that we distinguish, by the last part of their names.
private enum FprintdErrorName: String {
  case permissionDenied = "PermissionDenied"
  case alreadyInUse = "AlreadyInUse"
  case claimDevice = "ClaimDevice"
  case noEnrolledPrints = "NoEnrolledPrints"
  case fingerAlreadyEnrolled = "FingerAlreadyEnrolled"
  case printsNotDeleted = "PrintsNotDeleted"
  case printsNotDeletedFromDevice = "PrintsNotDeletedFromDevice"
  case noSuchDevice = "NoSuchDevice"

  var kind: FprintError.Kind {
    switch self {
    case .permissionDenied: .permissionDenied
    case .alreadyInUse, .claimDevice: .busy
    case .noEnrolledPrints: .notEnrolled
    case .fingerAlreadyEnrolled: .alreadyEnrolled
    case .printsNotDeleted: .notDeleted
    case .printsNotDeletedFromDevice: .notDeletedFromReader
    case .noSuchDevice: .noReader
    }
  }
}
