/// The parsers that we wrote. The raw value is the name in `FUZZ_TARGET`.
enum FuzzTarget: String, CaseIterable {
  case settings
  case command
  case sudo
  case bus
  case records
  case pam
  case ssh
  case agent
  case env
  case pinentry
  case credential
  case hid
  case ctap

  private var parser: any FuzzedParser.Type {
    switch self {
    case .settings: FuzzedSettings.self
    case .command: FuzzedCommandLine.self
    case .sudo: FuzzedSudoArguments.self
    case .bus: FuzzedBusArguments.self
    case .records: FuzzedRecords.self
    case .pam: FuzzedPAMFiles.self
    case .ssh: FuzzedSSHData.self
    case .agent: FuzzedAgentMessages.self
    case .env: FuzzedEnvFile.self
    case .pinentry: FuzzedPinentryLines.self
    case .credential: FuzzedGitCredential.self
    case .hid: FuzzedHIDReports.self
    case .ctap: FuzzedCTAPRequest.self
    }
  }

  var seeds: [[UInt8]] {
    parser.seeds.map { Array($0.utf8) } + parser.binarySeeds
  }

  func invariantHolds(for input: [UInt8]) -> Bool {
    parser.invariantHolds(for: input)
  }
}
