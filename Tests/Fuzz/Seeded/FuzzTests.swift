import Testing

/// The short form of `make fuzz`: the same checks on seeded mutations, with no sanitizer.
struct FuzzTests {
  @Test(arguments: FuzzTarget.allCases)
  func aParserKeepsItsPromiseOnDamagedInput(target: FuzzTarget) {
    var state: UInt64 = 1
    func pick(_ limit: Int) -> Int {
      state = state &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407
      return Int(state >> 33) % limit
    }
    let seeds = target.seeds
    for round in 0..<1000 {
      var input = seeds[round % seeds.count]
      for _ in 0..<pick(4) {
        let start = pick(input.count + 1)
        let range = start..<min(start + pick(3), input.count)
        input.replaceSubrange(range, with: (0..<pick(3)).map { _ in UInt8(pick(256)) })
      }
      #expect(target.holds(for: input), "\(input)")
    }
  }
}
