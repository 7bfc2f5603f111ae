// swift-tools-version: 6.2
import PackageDescription

let package = Package(
  name: "app",
  dependencies: [.package(url: "file://\(Context.packageDirectory.dropLast("app".count))fingerkey", from: "1.0.0")],
  targets: [.target(name: "Fragments", dependencies: [.product(name: "FingerKey", package: "fingerkey")])]
    + ["FingerKey", "Fprint", "FingerKeyTesting"].map {
      .executableTarget(name: "Uses" + $0, dependencies: [.product(name: $0, package: "fingerkey")])
    }
)
