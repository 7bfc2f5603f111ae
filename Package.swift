// swift-tools-version: 6.2
import PackageDescription

// SwiftPM needs module names to be unique among all packages of an app. So every module here is named
// `FingerKey` + something, or `CFingerKey` + something for a C library. Only the public `Fprint` is not.

let commonSettings: [SwiftSetting] = [
  .treatAllWarnings(as: .error),
  // Async calls stay on the caller's actor, which keeps bus messages in their order of arrival.
  .enableUpcomingFeature("NonisolatedNonsendingByDefault"),
  // In Swift 6.3.1 this pass drops the return to the caller's actor when such a call throws, so the caller's `catch`
  // runs on the library's thread: https://github.com/swiftlang/swift/issues/88259
  .unsafeFlags(["-Xllvm", "-sil-disable-pass=OptimizeHopToExecutor"], .when(configuration: .release)),
  // Without these, the linker must keep every `package` and `public` function, even in a program that never calls it.
  .unsafeFlags(
    ["-Xfrontend", "-function-sections", "-Xfrontend", "-internalize-at-link"], .when(configuration: .release)),
]

/// A module that wraps no C. The compiler rejects any use of a pointer in it that is not marked `unsafe`.
func library(_ name: String, at folder: String, uses dependencies: [Target.Dependency] = []) -> Target {
  let settings = commonSettings + [.strictMemorySafety()]
  return .target(name: name, dependencies: dependencies, path: "Sources/\(folder)", swiftSettings: settings)
}

/// A module that wraps a C library or system calls, and so has to use pointers.
func wrapper(_ name: String, at folder: String, uses dependencies: [Target.Dependency] = []) -> Target {
  .target(name: name, dependencies: dependencies, path: "Sources/\(folder)", swiftSettings: commonSettings)
}

let programLinkerFlags: [String] = [
  "-static-stdlib",
  // Debian 13's default linker would leave out RELRO.
  "-use-ld=lld",
  // `-static-stdlib` exports every symbol of ours, which costs memory and keeps unused code in the program.
  "-Xlinker", "--no-export-dynamic",
]

/// An installed program. It contains the Swift runtime.
func program(
  _ name: String, at folder: String, uses dependencies: [Target.Dependency], strictMemorySafety: Bool = false
) -> Target {
  .executableTarget(
    name: name,
    dependencies: dependencies,
    path: "Sources/\(folder)",
    swiftSettings: strictMemorySafety ? commonSettings + [.strictMemorySafety()] : commonSettings,
    linkerSettings: [.unsafeFlags(programLinkerFlags, .when(configuration: .release))])
}

func systemLibrary(_ name: String, pkgConfig: String? = nil) -> Target {
  .systemLibrary(name: "CFingerKey\(name)", path: "Sources/Shared/C/\(name)", pkgConfig: pkgConfig)
}

func tests(_ name: String, at folder: String, uses dependencies: [Target.Dependency] = []) -> Target {
  .testTarget(name: name, dependencies: dependencies, path: "Tests/\(folder)", swiftSettings: commonSettings)
}

// MARK: Shared by everything

let shared: [Target] = [
  systemLibrary("Adwaita", pkgConfig: "libadwaita-1"),
  systemLibrary("CBOR"),
  systemLibrary("Crypto"),
  systemLibrary("Locale"),
  systemLibrary("PAM"),
  systemLibrary("PAMModule"),
  systemLibrary("Process"),
  systemLibrary("SQLite"),
  systemLibrary("Systemd"),
  systemLibrary("TPM"),
  systemLibrary("UHID"),
  library("FingerKeyMessages", at: "Shared/Messages", uses: ["CFingerKeyLocale"]),
  wrapper("FingerKeyCore", at: "Shared/Core", uses: ["FingerKeyMessages"]),
  wrapper("FingerKeyCrypto", at: "Shared/Crypto", uses: ["FingerKeyCore", "CFingerKeyCrypto"]),
  library("FingerKeyWebAuthn", at: "Shared/WebAuthn", uses: ["FingerKeyCrypto"]),
  library("FingerKeyJSON", at: "Shared/JSON", uses: ["FingerKeyMessages"]),
  library("FingerKeySSH", at: "Shared/SSH"),
  library("FingerKeySettings", at: "Shared/Settings"),
  wrapper("FingerKeySystem", at: "Shared/System", uses: ["FingerKeyCore", "CFingerKeySystemd"]),
  wrapper("FingerKeyDBus", at: "Shared/DBus", uses: ["FingerKeySystem"]),
  library("FingerKeyProtocol", at: "Shared/Protocol", uses: ["FingerKeyDBus", "FingerKeySettings"]),
  wrapper("FingerKeyLockScreen", at: "Shared/LockScreen", uses: ["FingerKeyProtocol", "FingerKeyPAMConfiguration"]),
]

// MARK: Imported by apps

let libraries: [Target] = [
  library("Fprint", at: "Libraries/Fprint", uses: ["FingerKeyDBus"]),
  library("FingerKey", at: "Libraries/FingerKey", uses: ["FingerKeyProtocol", "FingerKeyJSON"]),
  library("FingerKeyTesting", at: "Libraries/FingerKeyTesting", uses: ["FingerKey", "FingerKeyPolicy"]),
]

// MARK: Runs as root

let daemon: [Target] = [
  library("FingerKeyPolicy", at: "Daemon/Policy", uses: ["FingerKeyCore", "FingerKeySettings"]),
  wrapper(
    "FingerKeyPlatform", at: "Daemon/Platform",
    uses: ["FingerKeyPolicy", "FingerKeyProtocol", "FingerKeyPAMConfiguration", "CFingerKeyPAM", "CFingerKeyProcess"]),
  wrapper(
    "FingerKeyVault", at: "Daemon/Vault",
    uses: [
      "FingerKeyPolicy", "FingerKeyJSON", "FingerKeyProtocol", "FingerKeyCrypto", "CFingerKeySQLite", "CFingerKeyTPM",
    ]),
  library(
    "FingerKeyService", at: "Daemon/Service",
    uses: ["FingerKeyPlatform", "FingerKeyVault", "FingerKeySSH", "FingerKeyWebAuthn", "Fprint"]),
  program("FingerKeyDaemon", at: "Daemon/Main", uses: ["FingerKeyService"], strictMemorySafety: true),
]

// MARK: Owns the passkey device, as a user of its own

let passkeys: [Target] = [
  wrapper("FingerKeyCBOR", at: "Passkeys/CBOR", uses: ["CFingerKeyCBOR"]),
  library("FingerKeyCTAP", at: "Passkeys/CTAP", uses: ["FingerKeyCBOR", "FingerKeyWebAuthn", "FingerKeyProtocol"]),
  library("FingerKeyCTAPHID", at: "Passkeys/HID"),
  program(
    "FingerKeyPasskeyUnit", at: "Passkeys/Unit",
    uses: ["FingerKeyCTAP", "FingerKeyCTAPHID", "FingerKey", "CFingerKeyUHID"]),
]

// MARK: Runs inside sudo, or changes PAM's files

// Debian's Swift builds for `x86_64-pc-linux-gnu`, but has the Embedded library only under the usual name.
#if arch(x86_64)
  let embeddedTargetFlags: [String] = ["-target", "x86_64-unknown-linux-gnu"]
#else
  let embeddedTargetFlags: [String] = []
#endif

/// Embedded Swift has no runtime that could read the environment of `sudo`. It also ignores a module map's `link`.
let pamModule: Target = .target(
  name: "FingerKeyPAMModule",
  dependencies: ["CFingerKeyPAMModule"],
  path: "Sources/PAM/Module",
  exclude: ["exports.map"],
  swiftSettings: [
    .treatAllWarnings(as: .error),
    .enableExperimentalFeature("Embedded"),
    .unsafeFlags(embeddedTargetFlags),
    // With `--gc-sections`, this drops each unused function. `init(rawValue:)` would need the Unicode tables.
    .unsafeFlags(["-Xfrontend", "-function-sections"]),
  ],
  linkerSettings: [
    .linkedLibrary("pam"),
    .linkedLibrary("systemd"),
    .unsafeFlags([
      "-use-ld=lld", "-Xlinker", "--version-script=\(Context.packageDirectory)/Sources/PAM/Module/exports.map",
      "-Xlinker", "-znodelete", "-Xlinker", "-znow", "-Xlinker", "-zrelro", "-Xlinker", "--gc-sections",
    ]),
    .unsafeFlags(["-Xlinker", "-zdefs"], .when(configuration: .release)),
  ])

let pam: [Target] = [
  pamModule,
  wrapper("FingerKeyPAMConfiguration", at: "PAM/Configuration", uses: ["FingerKeySystem", "FingerKeySettings"]),
]

// MARK: Run by the user

let programs: [Target] = [
  library(
    "FingerKeyCommandSyntax", at: "Programs/CommandSyntax",
    uses: ["FingerKeyCore", "FingerKeyJSON", "FingerKeySettings"]),
  library("FingerKeyAgentProtocol", at: "Programs/AgentProtocol", uses: ["FingerKeySSH", "FingerKeyCore"]),
  wrapper("FingerKeySecretFormats", at: "Programs/SecretFormats", uses: ["FingerKeyCore"]),
  wrapper(
    "FingerKeyGuidedSetup", at: "Programs/GuidedSetup", uses: ["FingerKey", "Fprint", "FingerKeyPAMConfiguration"]),
  program(
    "FingerKeyCLI", at: "Programs/CLI",
    uses: [
      "FingerKeyCommandSyntax", "FingerKey", "Fprint", "FingerKeyPAMConfiguration", "FingerKeyLockScreen",
      "FingerKeyAgentProtocol", "FingerKeySecretFormats", "FingerKeyCrypto", "CFingerKeyProcess",
      "FingerKeyGuidedSetup",
    ]),
  wrapper("FingerKeyWidgets", at: "Programs/Desktop/Widgets", uses: ["FingerKeySystem", "CFingerKeyAdwaita"]),
  library("FingerKeyWording", at: "Programs/Desktop/Wording", uses: ["FingerKey"]),
  library(
    "FingerKeyDesktopSettings", at: "Programs/Desktop/Settings",
    uses: ["FingerKeyGuidedSetup", "FingerKeyWidgets", "FingerKeyWording"]),
  library(
    "FingerKeyDesktopPrompt", at: "Programs/Desktop/Prompt",
    uses: ["Fprint", "FingerKeyWidgets", "FingerKeyWording", "FingerKeyLockScreen"]),
  program(
    "FingerKeyDesktop", at: "Programs/Desktop/Main",
    uses: ["FingerKeyDesktopSettings", "FingerKeyDesktopPrompt"], strictMemorySafety: true),
]

// MARK: Not installed

let tools: [Target] = [
  .executableTarget(
    name: "FingerKeyNotesExample",
    dependencies: ["FingerKey", "CFingerKeyCrypto"],
    path: "Examples/Notes",
    swiftSettings: commonSettings),
  .executableTarget(
    name: "FingerKeyGenerate",
    dependencies: ["FingerKeyCommandSyntax"],
    path: "scripts/Generate",
    swiftSettings: commonSettings),
]

let fuzzedModules: [Target.Dependency] = [
  "FingerKeyCommandSyntax", "FingerKeyPAMConfiguration", "FingerKeyService", "FingerKeySSHSamples",
  "FingerKeyAgentProtocol", "FingerKeySecretFormats", "FingerKeyCTAP", "FingerKeyCTAPHID", "FingerKeyCTAPSamples",
]

let testTargets: [Target] = [
  .target(name: "FingerKeyTestSupport", path: "Tests/Support/Files", swiftSettings: commonSettings),
  .target(
    name: "FingerKeySSHSamples",
    dependencies: ["FingerKeySSH"],
    path: "Tests/Support/SSH",
    swiftSettings: commonSettings),
  .target(
    name: "FingerKeyCTAPSamples",
    dependencies: ["FingerKeyCBOR"],
    path: "Tests/Support/CTAP",
    swiftSettings: commonSettings),
  .executableTarget(
    name: "FingerKeyKilledVault",
    dependencies: ["FingerKeyVault", "CFingerKeySQLite"],
    path: "Tests/Support/KilledVault",
    swiftSettings: commonSettings),
  .systemLibrary(name: "CFingerKeyDBus", path: "Tests/Support/CDBus", pkgConfig: "dbus-1"),
  tests("AgentProtocolTests", at: "Unit/AgentProtocol", uses: ["FingerKeyAgentProtocol", "FingerKeySSHSamples"]),
  tests("CLITests", at: "Unit/CLI", uses: ["FingerKeyCLI", "FingerKeyTestSupport"]),
  tests("CommandSyntaxTests", at: "Unit/CommandSyntax", uses: ["FingerKeyCommandSyntax"]),
  tests("CoreTests", at: "Unit/Core", uses: ["FingerKeyJSON", "FingerKeyProtocol", "FingerKeyTestSupport"]),
  tests("CTAPTests", at: "Unit/CTAP", uses: ["FingerKeyCTAP", "FingerKeyCTAPHID", "FingerKeyCTAPSamples"]),
  tests("FlowTests", at: "Unit/Flows", uses: ["FingerKeyTesting"]),
  tests(
    "PAMConfigurationTests", at: "Unit/PAMConfiguration",
    uses: ["FingerKeyPAMConfiguration", "FingerKeyTestSupport", "CFingerKeyPAM"]),
  tests("PAMModuleTests", at: "Unit/PAMModule"),
  tests("PlatformTests", at: "Unit/Platform", uses: ["FingerKeyPlatform", "FingerKeyTestSupport"]),
  tests("PolicyTests", at: "Unit/Policy", uses: ["FingerKeyPolicy"]),
  tests("SecretFormatsTests", at: "Unit/SecretFormats", uses: ["FingerKeySecretFormats"]),
  tests("SSHTests", at: "Unit/SSH", uses: ["FingerKeySSHSamples"]),
  tests("VaultTests", at: "Unit/Vault", uses: ["FingerKeyVault", "FingerKeyTestSupport", "FingerKeyKilledVault"]),
  tests("WordingTests", at: "Unit/Wording", uses: ["FingerKeyWording", "FingerKeyTestSupport"]),
  tests(
    "IntegrationTests", at: "Integration",
    uses: [
      "FingerKeyService", "FingerKeyTesting", "FingerKeyLockScreen", "FingerKeyTestSupport", "FingerKeySSHSamples",
      "CFingerKeyDBus",
    ]),
  tests("FuzzTests", at: "Fuzz/Seeded", uses: fuzzedModules),
]

/// It has no `main` but libFuzzer's, so it is built only by `make fuzz`.
let fuzzer: Target = .executableTarget(
  name: "FingerKeyFuzzer", dependencies: fuzzedModules, path: "Tests/Fuzz/LibFuzzer", swiftSettings: commonSettings)

let package = Package(
  name: "fingerkey",
  products: [
    .executable(name: "fingerkeyd", targets: ["FingerKeyDaemon"]),
    .library(name: "pam_fingerkey", type: .dynamic, targets: ["FingerKeyPAMModule"]),
    .library(name: "FingerKey", targets: ["FingerKey"]),
    .library(name: "FingerKeyTesting", targets: ["FingerKeyTesting"]),
    .library(name: "Fprint", targets: ["Fprint"]),
    .executable(name: "fingerkey", targets: ["FingerKeyCLI"]),
    .executable(name: "fingerkey-passkeys", targets: ["FingerKeyPasskeyUnit"]),
    .executable(name: "fingerkey-desktop", targets: ["FingerKeyDesktop"]),
  ],
  targets: [shared, libraries, daemon, passkeys, pam, programs, tools, testTargets].flatMap { $0 },
  swiftLanguageModes: [.v6]
)

if Context.environment["FINGERKEY_FUZZ"] != nil {
  package.targets.append(fuzzer)
}
