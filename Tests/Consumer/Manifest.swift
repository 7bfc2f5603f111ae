// swift-tools-version: 6.2
import PackageDescription

// The manifest of an app that depends on fingerkey. check.sh builds it beside a git repository of our sources.

let workFolder = Context.packageDirectory.dropLast("/app".count)

func product(_ name: String) -> Target.Dependency {
  .product(name: name, package: "fingerkey")
}

/// The Swift code in docs/apps.md.
let manual: [Target] = [
  .target(name: "Fragments", dependencies: [product("FingerKey")]),
  .executableTarget(name: "UsesFingerKey", dependencies: [product("FingerKey")]),
  .executableTarget(name: "UsesFprint", dependencies: [product("Fprint")]),
  .executableTarget(name: "UsesFingerKeyTesting", dependencies: [product("FingerKeyTesting")]),
]

/// Code that was written for release 0.1.0. If it stops compiling, fix the library, not this code.
let released: [Target] = [
  .target(name: "ReleasedAPI", dependencies: [product("FingerKey"), product("Fprint"), product("FingerKeyTesting")]),
  .systemLibrary(name: "CCrypto"),
  .executableTarget(
    name: "ReleasedNotes",
    dependencies: [product("FingerKey"), "CCrypto"],
    swiftSettings: [.enableUpcomingFeature("NonisolatedNonsendingByDefault")]),
]

/// Names that an app may well use. SwiftPM refuses to build if one of our modules has the same name.
let commonNames: [Target] =
  ["Service", "Policy", "CLI", "Vault", "Machine", "Daemon", "PolicyTests"].map { name in
    .target(name: name, dependencies: [product("FingerKeyTesting"), "CSQLite", "CSystemd"])
  }

let commonCNames: [Target] = [.systemLibrary(name: "CSQLite"), .systemLibrary(name: "CSystemd")]

let package = Package(
  name: "app",
  dependencies: [.package(url: "file://\(workFolder)/fingerkey", from: "1.0.0")],
  targets: manual + released + commonNames + commonCNames
)
