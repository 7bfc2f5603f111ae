import FingerKeySystem

@EventLoop
enum SSHAgentProgram {
  static func run(arguments: [String]) async -> Int32 { 1 }
}
