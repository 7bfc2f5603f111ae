import FingerKeySystem

@EventLoop
enum PinentryProgram {
  static func run(arguments: [String]) async -> Int32 { 1 }
}
