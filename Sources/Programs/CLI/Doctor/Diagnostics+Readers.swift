import FingerKeyGuidedSetup
import FingerKeyMessages
import Fprint

extension Diagnostics {
  /// The findings on fprintd, the readers and the user's prints.
  ///
  /// A check is left out if an earlier one has failed, so that each cause is named only once.
  var readerFindings: [Finding] {
    switch readers {
    case .failure(let error):
      return [fprintdFault(error)]
    case .success(let examined):
      for fault in examined.compactMap(\.fault) where fault.frozen != nil {
        return [fprintdFault(fault)]
      }
      if examined.isEmpty {
        return [answeringFprintd] + missingReaderFindings
      }
      return [answeringFprintd] + findings(on: examined)
    }
  }

  // MARK: fprintd

  private var answeringFprintd: Finding {
    if isOpenFprintd {
      return .problem(
        "open-fprintd",
        DoctorMessage.openFprintd,
        fix: DoctorFixMessage.replaceOpenFprintd)
    }
    return .ok("fprintd", DoctorMessage.fprintdAnswers)
  }

  private func fprintdFault(_ error: FprintError) -> Finding {
    if error.frozen == .fprintd {
      return .problem(
        "fprintd-frozen",
        DoctorMessage.fprintdFrozen,
        fix: DoctorFixMessage.restartFprintd)
    }
    if error.frozen == .polkitd {
      return .problem(
        "polkit-frozen",
        DoctorMessage.polkitdFrozen,
        fix: DoctorFixMessage.restartPolkit)
    }
    if error.kind == .unavailable, !isFprintdInstalled {
      return .problem(
        "no-fprintd",
        DoctorMessage.fprintdMissing,
        fix: DoctorFixMessage.installFprintd)
    }
    if error.kind == .untrusted {
      return .problem(
        "fprintd-untrusted",
        DoctorMessage.fprintdUntrusted,
        fix: DoctorFixMessage.removeUntrustedFprintd)
    }
    return .problem(
      "fprintd-down",
      DoctorMessage.fprintdDown,
      fix: DoctorFixMessage.startFprintd)
  }

  // MARK: Readers

  private var missingReaderFindings: [Finding] {
    let candidates = usbDevices.filter(\.looksLikeReader)
    if candidates.isEmpty {
      return [.problem("no-reader", DoctorMessage.noReader, fix: DoctorFixMessage.plugInReader)]
    }
    return candidates.map(missingDriver)
  }

  private func missingDriver(for device: USBDevice) -> Finding {
    .problem("no-driver", device.noDriverMessage, fix: DoctorFixMessage.findDriver(id: device.id))
  }

  private func findings(on readers: [ExaminedReader]) -> [Finding] {
    let isDenied = readers.contains { $0.fault?.kind == .permissionDenied }
    if isDenied {
      let found = readers.map { reader in
        Finding.ok("reader", DoctorMessage.readerFound(reader: reader.name))
      }
      let denial = Finding.problem(
        "no-permission",
        DoctorMessage.noPermission(user: user),
        fix: DoctorFixMessage.getPermission)
      return found + [denial]
    }
    // The fault of one reader is only a warning if sign-in can use another.
    let hasUsableReader = readers.contains(where: \.isUsable)
    let faultLevel: Finding.Severity = hasUsableReader ? .warning : .problem
    let found = readers.map { finding(on: $0, faultLevel: faultLevel) }
    return found + printFindings(readers.map(\.prints))
  }

  private func finding(on reader: ExaminedReader, faultLevel: Finding.Severity) -> Finding {
    guard let fault = reader.fault else {
      return .ok("reader", DoctorMessage.readerReady(reader: reader.name))
    }
    if fault.kind == .busy {
      return Finding(
        level: faultLevel,
        code: "reader-busy",
        message: DoctorMessage.readerBusy(reader: reader.name).text,
        fix: DoctorFixMessage.closeOtherPrompt.text)
    }
    return Finding(
      level: faultLevel,
      code: "reader-wedged",
      message: DoctorMessage.readerDoesNotOpen(reader: reader.name).text,
      fix: DoctorFixMessage.resetReader.text)
  }

  // MARK: Prints

  private func printFindings(_ prints: [ReaderPrints]) -> [Finding] {
    let otherNames = Set(prints.flatMap(\.otherNames)).sorted()
    var found = otherNames.map { name in
      Finding.warning(
        "unknown-print",
        DoctorMessage.unknownPrint(name: name),
        fix: DoctorFixMessage.deleteAllAndEnroll)
    }
    let names = prints.shortNames
    if !names.isEmpty {
      let message = DoctorMessage.enrolled(user: user, fingers: Layout.list(names))
      found.append(.ok("enrolled", message))
    } else if user != UserName.root {
      let message = DoctorMessage.notEnrolled(user: user)
      found.append(.problem("not-enrolled", message, fix: DoctorFixMessage.enroll))
    }
    return found
  }
}
