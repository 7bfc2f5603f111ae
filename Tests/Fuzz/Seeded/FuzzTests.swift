import Testing

/// The short form of `make fuzz`: the same checks on repeatable mutations, without a sanitizer.
struct FuzzTests {
  @Test(arguments: FuzzTarget.allCases)
  func aParserKeepsItsInvariantOnDamagedInput(target: FuzzTarget) {
    var mutator = InputMutator()
    let seeds = target.seeds
    for round in 0..<1000 {
      let seed = seeds[round % seeds.count]
      let input = mutator.mutate(seed)
      #expect(target.invariantHolds(for: input), "\(input)")
    }
  }
}

/// Makes the same small changes in every run, with a linear congruential generator.
private struct InputMutator {
  private static let multiplier: UInt64 = 6_364_136_223_846_793_005
  private static let increment: UInt64 = 1_442_695_040_888_963_407

  private var state: UInt64 = 1

  /// Up to three times, replaces up to two bytes with up to two others.
  mutating func mutate(_ seed: [UInt8]) -> [UInt8] {
    var input = seed
    for _ in 0..<nextNumber(below: 4) {
      let start = nextNumber(below: input.count + 1)
      let length = nextNumber(below: 3)
      let end = min(start + length, input.count)
      let replacement = nextBytes(count: nextNumber(below: 3))
      input.replaceSubrange(start..<end, with: replacement)
    }
    return input
  }

  private mutating func nextBytes(count: Int) -> [UInt8] {
    (0..<count).map { _ in UInt8(nextNumber(below: 256)) }
  }

  private mutating func nextNumber(below limit: Int) -> Int {
    state = state &* Self.multiplier &+ Self.increment
    // The low bits of this kind of generator repeat quickly.
    let highBits = Int(state >> 33)
    return highBits % limit
  }
}
