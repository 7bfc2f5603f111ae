import FingerKey
import Glibc

let arguments = Array(CommandLine.arguments.dropFirst())
do {
  switch (arguments.first, arguments.last) {
  case ("token", let socket?) where arguments.count == 2: try await TokenScreen(AccountServer(socket: socket)).run()
  case ("key", let socket?) where arguments.count == 2: try await KeyScreen(AccountServer(socket: socket)).run()
  case ("wallet", let path?) where arguments.count == 2: try await WalletScreen(file: WalletFile(path: path)).run()
  default:
    say("usage: notes token SOCKET | notes key SOCKET | notes wallet FILE")
    exit(2)
  }
} catch {
  say("\(error)")
  exit(1)
}
