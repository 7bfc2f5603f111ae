// swift-format-ignore-file: AlwaysUseLowerCamelCase

import Glibc

private let usageStatus: CInt = 2

private func environmentVariable(_ name: String) -> String? {
  guard let value = getenv(name) else { return nil }
  return String(cString: value)
}

/// `FUZZ_TARGET` names the parser to test.
private let target: FuzzTarget? = environmentVariable("FUZZ_TARGET").flatMap(FuzzTarget.init)

/// libFuzzer calls this once. It writes the target's seeds to the folder that `FUZZ_CORPUS` names.
@c public func LLVMFuzzerInitialize(
  _ count: UnsafeRawPointer?,
  _ arguments: UnsafeRawPointer?
) -> Int32 {
  guard let target else { exit(usageStatus) }
  guard let corpus = environmentVariable("FUZZ_CORPUS") else { exit(usageStatus) }
  for (number, seed) in target.seeds.enumerated() {
    guard let file = fopen("\(corpus)/seed-\(number)", "w") else { exit(usageStatus) }
    fwrite(seed, 1, seed.count, file)
    fclose(file)
  }
  return 0
}

/// libFuzzer calls this for each input. It aborts if the input violates the target's invariant.
@c public func LLVMFuzzerTestOneInput(_ start: UnsafePointer<UInt8>?, _ count: Int) -> Int32 {
  guard let target else { abort() }
  let input = Array(UnsafeBufferPointer(start: start, count: count))
  guard target.invariantHolds(for: input) else { abort() }
  return 0
}
