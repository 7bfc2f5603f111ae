import FingerKeyCore
import FingerKeyGuidedSetup
import FingerKeyMessages
import FingerKeyPAMConfiguration
import FingerKeySystem
import Fprint
import Glibc

/// The steps with root, for the settings window. It reads the window's agreement, and writes `RootReport`s.
@EventLoop
struct RootStepsForWindow {
  let user: String
  let enrolls: Bool

  func run() async throws {
    do {
      try await changePAM()
      if enrolls {
        try await enrollUntilWindowCloses()
      }
    } catch {
      let lines = (error as? SetupError)?.lines ?? [CommandFailure(error).message]
      for line in lines {
        Self.send(.failure(line))
      }
      throw QuietExit(code: RootRequest.failureExitCode)
    }
  }

  private func changePAM() async throws {
    let report = try SetupCommand.makeReport(isUndo: false, isDryRun: false)
    for line in report.preview {
      Self.send(.preview(line))
    }
    Self.send(.question)
    guard await Descriptor.input.waitForInput() else { throw Refusal.stopped }
    var answer: UInt8 = 0
    guard read(STDIN_FILENO, &answer, 1) == 1 else { throw Refusal.stopped }
    guard answer == RootReport.agreement else { throw Refusal.stopped }
    try SetupCommand.apply(report)
  }

  private func enrollUntilWindowCloses() async throws {
    let enrollment = Task { try await enroll() }
    // The window writes nothing more, so the input is ready only when it has closed the socket.
    let closing = Task {
      _ = await Descriptor.input.waitForInput()
      enrollment.cancel()
    }
    try await withTaskCancellationHandler {
      defer { closing.cancel() }
      try await enrollment.value
    } onCancel: {
      enrollment.cancel()
    }
  }

  /// It never replaces a print.
  private func enroll() async throws {
    guard let reader = try await Fprintd().readers().first else { throw FprintError(.noReader) }
    try await Fprintd().enroll(.rightIndex, on: reader, for: user) { progress in
      switch progress {
      case .waiting(let done, let stages): Self.send(.progress(done: done, stages: stages))
      case .retry(let hint): Self.send(.hint(hint.message))
      }
    }
  }

  /// If the window has gone, the end of the input stops the steps.
  private nonisolated static func send(_ report: RootReport) {
    try? Descriptor.output.write(lines: [report.line])
  }
}
