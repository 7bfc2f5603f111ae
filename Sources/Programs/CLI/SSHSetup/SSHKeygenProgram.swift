import FingerKeySystem

@EventLoop
enum SSHKeygenProgram {
  static func run(arguments: [String]) async -> Int32 { 1 }
}
