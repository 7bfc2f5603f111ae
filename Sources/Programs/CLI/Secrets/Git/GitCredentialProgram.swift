import FingerKeySystem

@EventLoop
enum GitCredentialProgram {
  static func run(arguments: [String]) async -> Int32 { 1 }
}
