// swift-format-ignore-file: AlwaysUseLowerCamelCase

import Glibc

/// `FUZZ_TARGET` names the parser, and its seeds are written to the folder `FUZZ_CORPUS`.
private let target: FuzzTarget? = getenv("FUZZ_TARGET").flatMap { FuzzTarget(rawValue: String(cString: $0)) }

@c public func LLVMFuzzerInitialize(_ count: UnsafeRawPointer?, _ arguments: UnsafeRawPointer?) -> Int32 {
  guard let target, let corpus = getenv("FUZZ_CORPUS").map({ String(cString: $0) }) else { exit(2) }
  for (number, seed) in target.seeds.enumerated() {
    guard let file = fopen("\(corpus)/seed-\(number)", "w") else { exit(2) }
    fwrite(seed, 1, seed.count, file)
    fclose(file)
  }
  return 0
}

@c public func LLVMFuzzerTestOneInput(_ start: UnsafePointer<UInt8>?, _ count: Int) -> Int32 {
  guard target?.holds(for: Array(UnsafeBufferPointer(start: start, count: count))) == true else { abort() }
  return 0
}
