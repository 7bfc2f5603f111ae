import FingerKey
import FingerKeyMessages
import FingerKeySystem
import Glibc

/// How the credential helper talks to the person who runs git.
@EventLoop
enum GitTerminal {
  /// How git spells "false" in a variable. An empty one is false too.
  private static let falseWords: [String] = ["", "0", "false", "no", "off"]

  /// The terminal, unless `GIT_TERMINAL_PROMPT` forbids questions on it.
  static var forQuestions: Terminal? {
    guard let setting = getenv("GIT_TERMINAL_PROMPT") else { return Terminal.controlling }
    if falseWords.contains(String(cString: setting).lowercased()) { return nil }
    return Terminal.controlling
  }

  private static var output: Descriptor {
    Terminal.controlling?.descriptor ?? .error
  }

  static func note(_ text: String) {
    try? output.write(lines: ["fingerkey: " + text])
  }

  static func touch(reason: Message, skipHint: Message) -> SkippableTouch {
    let touch = SkippableTouch(reason: reason, skipHint: skipHint, output: output, keyboard: forQuestions)
    touch.repeatsDesktopPrompt = true
    return touch
  }

  /// Whether a typed password could not reach git's own question for a user name, or an ssh.
  static var isSafeForPassword: Bool {
    guard let terminal = ClientProcess(pid: getpid()).flatMap(ClientTerminal.init) else { return false }
    return TerminalPassword(terminal: terminal).isSafe
  }
}
