// swift-tools-version: 6.2
import PackageDescription

let strict: [SwiftSetting] = [
  .treatAllWarnings(as: .error),
  // Async calls stay on the caller's actor, which keeps bus messages in their order of arrival.
  .enableUpcomingFeature("NonisolatedNonsendingByDefault"),
  // In Swift 6.3.1 this pass drops the return to the caller's actor when such a call throws, so the caller's `catch`
  // runs on the library's thread: https://github.com/swiftlang/swift/issues/88259
  .unsafeFlags(["-Xllvm", "-sil-disable-pass=OptimizeHopToExecutor"], .when(configuration: .release)),
]

func library(_ name: String, _ dependencies: [Target.Dependency] = [], path: String? = nil) -> Target {
  .target(name: name, dependencies: dependencies, path: path, swiftSettings: strict)
}

/// Installed programs carry the Swift runtime inside them. Debian 13's default linker would leave out their RELRO.
func executable(_ name: String, _ dependencies: [Target.Dependency], path: String? = nil) -> Target {
  .executableTarget(
    name: name, dependencies: dependencies, path: path, swiftSettings: strict,
    linkerSettings: [.unsafeFlags(["-static-stdlib", "-use-ld=lld"], .when(configuration: .release))])
}

func tests(_ name: String, _ dependencies: [Target.Dependency]) -> Target {
  .testTarget(name: name, dependencies: dependencies, swiftSettings: strict)
}

func system(_ name: String) -> Target {
  .systemLibrary(name: name, path: "Sources/C/\(name)")
}

/// Embedded Swift has no runtime that could read the environment of `sudo`. It also ignores a module map's `link`.
let pamModule: Target = .target(
  name: "PAMModule", dependencies: ["CPAMModule"], exclude: ["exports.map"],
  swiftSettings: [.treatAllWarnings(as: .error), .enableExperimentalFeature("Embedded")],
  linkerSettings: [
    .linkedLibrary("pam"), .linkedLibrary("systemd"),
    .unsafeFlags([
      "-use-ld=lld", "-Xlinker", "--version-script=\(Context.packageDirectory)/Sources/PAMModule/exports.map",
      "-Xlinker", "-znodelete", "-Xlinker", "-znow", "-Xlinker", "-zrelro",
    ]),
    .unsafeFlags(["-Xlinker", "-zdefs"], .when(configuration: .release)),
  ])

let parsers: [Target.Dependency] = ["CommandSyntax", "PAMStack", "Service"]

/// It has no `main` but libFuzzer's, so it exists only for `make fuzz`.
let fuzzer: [Target] =
  Context.environment["FINGERKEY_FUZZ"] == nil
  ? [] : [.executableTarget(name: "Fuzzer", dependencies: parsers, path: "Tests/Fuzzer", swiftSettings: strict)]

let package = Package(
  name: "fingerkey",
  products: [
    .executable(name: "fingerkeyd", targets: ["Daemon"]),
    .library(name: "pam_fingerkey", type: .dynamic, targets: ["PAMModule"]),
    .library(name: "FingerKey", targets: ["FingerKey"]),
    .library(name: "FingerKeyTesting", targets: ["FingerKeyTesting"]),
    .library(name: "Fprint", targets: ["Fprint"]),
    .executable(name: "fingerkey", targets: ["CLI"]),
    .executable(name: "fingerkey-settings", targets: ["DesktopSettings"]),
    .executable(name: "fingerkey-prompt", targets: ["DesktopPrompt"]),
  ],
  targets: [
    system("CSystemd"),
    system("CPAM"),
    system("CPAMModule"),
    pamModule,
    tests("PAMModuleTests", []),
    system("CSQLite"),
    system("CCrypto"),
    system("CTPM"),

    library("PAMStack", ["FingerKeyCore"]),
    tests("PAMStackTests", ["PAMStack"]),

    library("FingerKeyCore"),
    library("SystemdBus", ["FingerKeyCore", "CSystemd"]),
    library("Fprint", ["FingerKeyCore", "SystemdBus"]),
    library("FingerKey", ["FingerKeyCore", "SystemdBus"]),
    library("FingerKeyTesting", ["FingerKey", "Policy", "SystemdBus"]),
    tests("FingerKeyTests", ["FingerKey", "FingerKeyTesting"]),
    library("Policy", ["FingerKeyCore"]),
    library("Machine", ["FingerKeyCore", "Policy", "SystemdBus", "CSystemd", "CPAM"]),
    library("Vault", ["FingerKeyCore", "Policy", "CSQLite", "CCrypto", "CTPM"]),
    library("Service", ["FingerKeyCore", "Policy", "SystemdBus", "Fprint", "Machine", "Vault"]),
    tests("CoreTests", ["FingerKeyCore"]),
    tests("PolicyTests", ["Policy"]),
    tests("MachineTests", ["Machine", "SystemdBus"]),
    tests("VaultTests", ["Vault"]),
    .systemLibrary(name: "CDBus", path: "Sources/C/CDBus", pkgConfig: "dbus-1"),
    tests("BusTests", ["Service", "FingerKey", "CDBus"]),
    executable("Daemon", ["FingerKeyCore", "SystemdBus", "Machine", "Service"]),
    library("CommandSyntax", ["FingerKeyCore"]),
    executable("CLI", ["CommandSyntax", "FingerKey", "Fprint", "PAMStack"]),
    tests("CommandSyntaxTests", ["CommandSyntax"]),
    tests("CLITests", ["CLI"]),
    tests("FuzzTests", parsers),

    .systemLibrary(name: "CAdwaita", path: "Sources/C/CAdwaita", pkgConfig: "libadwaita-1"),
    library("Widgets", ["FingerKeyCore", "CAdwaita"], path: "Sources/Desktop/Widgets"),
    library("Wording", ["FingerKey"], path: "Sources/Desktop/Wording"),
    tests("WordingTests", ["FingerKey", "SystemdBus", "Wording"]),
    executable(
      "DesktopSettings", ["FingerKey", "Fprint", "PAMStack", "Widgets", "Wording"], path: "Sources/Desktop/Settings"),
    executable("DesktopPrompt", ["FingerKey", "SystemdBus", "Widgets", "Wording"], path: "Sources/Desktop/Prompt"),

    .executableTarget(
      name: "NotesExample", dependencies: ["FingerKey", "CCrypto"], path: "Examples/Notes", swiftSettings: strict),
  ] + fuzzer,
  swiftLanguageModes: [.v6]
)
