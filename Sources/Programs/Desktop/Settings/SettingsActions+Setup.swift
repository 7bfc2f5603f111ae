import FingerKey
import FingerKeyGuidedSetup
import FingerKeyMessages
import FingerKeyPAMConfiguration
import FingerKeyWidgets
import FingerKeyWording
import Fprint

/// The guided setup. One process with root changes PAM and enrolls the finger, so that both take one password.
extension SettingsActions {
  func setUp() {
    dialog.run { [self] in
      let readers: [Reader]
      do throws(MissingReader) {
        readers = try await MissingReader.requireReaders()
      } catch {
        fail(heading: SetupWindowMessage.failedHeading, text: error.sentences.text)
        return
      }
      begin { [self] model in
        if let blocker = model.status.enableBlocker {
          fail(heading: SetupWindowMessage.failedHeading, text: blocker.message)
        } else if model.isSetUp {
          continueWithoutRoot()
        } else {
          dialog.run { [self] in await takeRootSteps(in: model, on: readers[0]) }
        }
      }
    }
  }

  // MARK: The steps with root

  private func takeRootSteps(in model: SettingsModel, on reader: Reader) async {
    let needsFinger = model.status.support == .notEnrolled
    let request = RootRequest(flags: needsFinger ? [.window, .enroll] : [.window])
    let commandLine: [String]
    do {
      commandLine = try request.commandLine()
    } catch {
      fail(heading: SetupWindowMessage.failedHeading, text: error.message)
      return
    }
    showWaiting(SetupWindowMessage.waitingForPermission)
    guard let elevation = Elevation.throughPolkit,
      let process = await ElevatedProcess(commandLine, through: elevation)
    else {
      offerStepsWithoutRoot()
      return
    }

    let warnings = needsFinger ? warningCards(for: model) : []
    let failures = await follow(process, warnings: warnings, reader: reader)
    let hasSucceeded = await process.finish()
    if Task.isCancelled {
      onChange()
    } else if hasSucceeded {
      onChange()
      continueWithoutRoot()
    } else if failures.isEmpty {
      offerStepsWithoutRoot()
    } else {
      fail(heading: SetupWindowMessage.failedHeading, text: failures.joined(separator: "\n")) { self.setUp() }
    }
  }

  /// Shows the process's reports until it ends. Returns the lines of its failure, if it has reported one.
  private func follow(_ process: ElevatedProcess, warnings: [ListCard], reader: Reader) async -> [String] {
    var preview: [String] = []
    var failures: [String] = []
    var enrollment: EnrollmentStep?
    // No notification is needed for what the preview has warned of.
    await KnownRevocations().expect(askingService: Client()) {
      while let report = await process.nextReport(), !Task.isCancelled {
        switch report {
        case .preview(let line):
          preview.append(line)
        case .question:
          guard await askToApply(preview, warnings: warnings) else { return }
          showWaiting(SetupWindowMessage.applying)
          await process.agree()
        case .progress(let done, let stages):
          if enrollment == nil {
            enrollment = EnrollmentStep(in: dialog, finger: .rightIndex, reader: reader)
            enrollment?.begin()
          }
          enrollment?.show(.waiting(done: done, stages: stages))
        case .hint(let text):
          dialog.setNote(text, tone: .warning)
        case .failure(let line):
          failures.append(line)
        }
      }
    }
    return failures
  }

  /// Shows the changes, and returns whether the user has agreed. The keyboard starts at Cancel.
  private func askToApply(_ preview: [String], warnings: [ListCard]) async -> Bool {
    let (clicks, continuation) = AsyncStream<Void>.makeStream()
    let cancelButton = dialog.makeCancelButton()
    let applyButton = Button(SetupWindowMessage.applyButton) { continuation.yield() }
    let changes = ScrollingText(lines: preview)
    changes.withAccessibleName(SetupWindowMessage.previewName.text)
    dialog.setStep(
      heading: SetupWindowMessage.heading,
      text: SetupWindowMessage.previewText.text,
      details: [changes] + warnings.makeWidgets(),
      spokenDetails: (preview + [warnings.spokenText]).joined(separator: "\n"),
      buttons: [cancelButton, applyButton.styled(.suggestedAction)],
      focus: cancelButton)
    // Closing the dialog cancels this task, which ends the stream.
    for await _ in clicks {
      return true
    }
    return false
  }

  private func showWaiting(_ text: Message) {
    dialog.setStep(heading: SetupWindowMessage.heading, text: text.text, buttons: [dialog.makeCancelButton()])
    dialog.present()
  }

  // MARK: The steps without root

  private func offerStepsWithoutRoot() {
    let continueButton = Button(SettingsDialogMessage.continueButton) { [self] in continueWithoutRoot() }
    dialog.setStep(
      heading: SetupWindowMessage.failedHeading,
      text: [SetupWindowMessage.askAdministrator, SetupWindowMessage.canGoOn].text,
      icon: Icon.warning,
      tone: .warning,
      buttons: [dialog.makeCancelButton(), continueButton.styled(.suggestedAction)])
  }

  private func continueWithoutRoot() {
    begin { [self] model in
      if model.status.signIn == .on {
        endSetup()
      } else {
        trustFingers(to: .setUp)
      }
    }
  }

  /// The step after sign-in has been turned on.
  func endSetup() {
    onChange()
    if Task.isCancelled { return }
    guard Installation.isSetUp else {
      fail(heading: SetupWindowMessage.failedHeading, text: SetupWindowMessage.askAdministrator.text)
      return
    }
    // For anyone else, polkit would ask for another person.
    guard Elevation.isAdministrator, let elevation = Elevation.throughPolkit else {
      showVerdict(isTested: false)
      return
    }
    let testButton = Button(SetupWindowMessage.testButton) { [self] in
      dialog.run { [self] in await test(through: elevation) }
    }
    dialog.setStep(
      heading: SetupWindowMessage.testHeading,
      text: SetupWindowMessage.testText.text,
      buttons: [dialog.makeCancelButton(WindowMessage.closeButton), testButton.styled(.suggestedAction)])
    dialog.present()
  }

  /// Makes polkit run its real PAM stack.
  private func test(through elevation: Elevation) async {
    showWaiting(SetupWindowMessage.testText)
    let touchTest = await TouchTest.begin(service: "polkit-1")
    let process = await ElevatedProcess([TouchTest.harmlessProgram], through: elevation)
    _ = await process?.nextReport()
    let wasLetIn = await process?.finish() ?? false
    guard wasLetIn, await touchTest.wayIn() == .touch else {
      fail(heading: SetupWindowMessage.failedHeading, text: SetupWindowMessage.testFailed.text) { self.setUp() }
      return
    }
    showVerdict(isTested: true)
  }

  private func showVerdict(isTested: Bool) {
    if Task.isCancelled { return }
    let closeButton = dialog.makeCancelButton(WindowMessage.closeButton)
    if Installation.needsAttention {
      let result = isTested ? [GuidedSetupMessage.testPassed] : []
      dialog.setStep(
        heading: SetupWindowMessage.failedHeading,
        text: (result + [SetupWindowMessage.pamNeedsAttention, GuidedSetupMessage.firstLogin]).text,
        icon: Icon.warning,
        tone: .warning,
        buttons: [closeButton])
    } else {
      let result = isTested ? SetupWindowMessage.passed : SetupWindowMessage.tryLockScreen
      dialog.setStep(
        heading: SetupWindowMessage.doneHeading,
        text: [result, GuidedSetupMessage.firstLogin].text,
        buttons: [closeButton])
    }
    dialog.present()
  }
}
