import FingerKey
import Glibc

func exitWithUsage() -> Never {
  say("usage: notes token SOCKET | notes key SOCKET | notes wallet FILE")
  let usageError: CInt = 2
  exit(usageError)
}

let arguments = Array(CommandLine.arguments.dropFirst())
if arguments.count != 2 {
  exitWithUsage()
}
let mode = arguments[0]
let path = arguments[1]

do {
  switch mode {
  case "token":
    let screen = TokenScreen(server: AccountServer(socketPath: path))
    try await screen.run()
  case "key":
    let screen = KeyScreen(server: AccountServer(socketPath: path))
    try await screen.run()
  case "wallet":
    let screen = WalletScreen(file: WalletFile(path: path))
    try await screen.run()
  default:
    exitWithUsage()
  }
} catch {
  say("\(error)")
  exit(EXIT_FAILURE)
}
