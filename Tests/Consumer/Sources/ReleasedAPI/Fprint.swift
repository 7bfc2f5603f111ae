import Fprint

// Every public declaration of Fprint in release 0.1.0. Core.swift explains the method.

func useFprintd(address: String?) {
  let _: any Sendable.Type = Fprintd.self
  let _: Fprintd = Fprintd(busAddress: address)
  let _: AsyncThrowingStream<[Reader], any Error> = Fprintd().watchReaders()
}

func useReaderCalls(fprintd: Fprintd, reader: Reader, finger: Finger, user: String?) async throws(FprintError) {
  let _: [Reader] = try await fprintd.readers()
  let _: Bool = try await fprintd.isOpenFprintd()
  let _: [Finger] = try await fprintd.fingers(on: reader)
  let _: [Finger] = try await fprintd.fingers(on: reader, of: user)
  try await fprintd.delete(finger, on: reader)
  try await fprintd.delete(finger, on: reader, of: user)
  try await fprintd.deleteAll(on: reader)
  try await fprintd.deleteAll(on: reader, of: user)
}

func useEnroll(fprintd: Fprintd, reader: Reader, user: String?, progress: @Sendable (EnrollProgress) -> Void)
  async throws(FprintError)
{
  try await fprintd.enroll(.leftThumb, on: reader)
  try await fprintd.enroll(
    .leftThumb,
    on: reader,
    for: user,
    replacing: true,
    patience: Duration.seconds(1),
    progress: progress)
}

func useVerify(
  fprintd: Fprintd, reader: Reader, finger: Finger?, user: String?, progress: @Sendable (VerifyProgress) -> Void
) async throws(FprintError) {
  let _: VerifyResult = try await fprintd.verify(on: reader)
  let _: VerifyResult = try await fprintd.verify(
    finger,
    on: reader,
    for: user,
    timeout: Duration.seconds(1),
    progress: progress)
}

func useReader() {
  let _: any (Hashable & Sendable).Type = Reader.self
  let _: KeyPath<Reader, String> = \.name
  let _: KeyPath<Reader, Bool> = \.isSwipe
}

func useScanHint(_ value: ScanHint) {
  let _: any (Hashable & Sendable).Type = ScanHint.self
  let _: KeyPath<ScanHint, String> = \.message
  switch value {
  case .tryAgain: break
  case .swipeTooShort: break
  case .notCentered: break
  case .liftAndRetry: break
  case .tooFast: break
  }
}

func useVerifyProgress(_ value: VerifyProgress) {
  let _: any (Equatable & Sendable).Type = VerifyProgress.self
  let _: VerifyProgress = .waiting(for: nil)
  switch value {
  case .waiting(for: let finger): let _: Finger? = finger
  case .retry(let hint): let _: ScanHint = hint
  }
}

func useVerifyResult(_ value: VerifyResult) {
  let _: any (Hashable & Sendable).Type = VerifyResult.self
  switch value {
  case .match: break
  case .noMatch: break
  }
}

func useEnrollProgress(_ value: EnrollProgress) {
  let _: any (Equatable & Sendable).Type = EnrollProgress.self
  let _: EnrollProgress = .waiting(done: 1, stages: 5)
  switch value {
  case .waiting(let done, let stages): let _: [Int] = [done, stages]
  case .retry(let hint): let _: ScanHint = hint
  }
}

func useFprintError() {
  let _: any (Error & Equatable & Sendable & CustomStringConvertible).Type = FprintError.self
  let _: KeyPath<FprintError, FprintError.Kind> = \.kind
  let _: KeyPath<FprintError, String> = \.message
  let _: KeyPath<FprintError, String> = \.description
  let _: FprintError = FprintError(.busy)
}

func useFprintErrorKind(_ value: FprintError.Kind) {
  let _: any (Hashable & Sendable).Type = FprintError.Kind.self
  switch value {
  case .unavailable: break
  case .untrusted: break
  case .stopped: break
  case .permissionDenied: break
  case .invalidUser: break
  case .noReader: break
  case .busy: break
  case .notEnrolled: break
  case .alreadyEnrolled: break
  case .duplicate: break
  case .storageFull: break
  case .enrollFailed: break
  case .notDeleted: break
  case .notDeletedFromReader: break
  case .disconnected: break
  case .readerFault: break
  case .slept: break
  case .timedOut: break
  case .cancelled: break
  }
}
