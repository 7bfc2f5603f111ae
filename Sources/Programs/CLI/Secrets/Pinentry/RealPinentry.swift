import FingerKeySecretFormats
import FingerKeySystem
import Glibc

/// The pinentry that the user would have without ours.
@EventLoop
struct RealPinentry {
  /// The user may name the real pinentry in this variable.
  private static let choiceVariable: String = "FINGERKEY_PINENTRY"
  /// This is set for the real pinentry. If we find it set, a link or a script has led back to us.
  private static let markVariable: String = "FINGERKEY_IS_REAL_PINENTRY"
  /// The system's choice comes first. The graphical ones use the terminal where there is no display.
  private static let usualNames: [String] = [
    "pinentry", "pinentry-gnome3", "pinentry-qt", "pinentry-gtk-2", "pinentry-curses", "pinentry-tty",
  ]

  let channel: AssuanChannel
  private let process: ChildProcess

  /// Whether another `pinentry-fingerkey` has started this process as its real pinentry.
  static var isThisProcess: Bool {
    environmentVariable(markVariable) != nil
  }

  /// Starts the first pinentry that sends a greeting.
  static func start(arguments: [String]) async -> RealPinentry? {
    setenv(markVariable, "1", 1)
    let names = [environmentVariable(choiceVariable)].compactMap(\.self) + usualNames
    for path in names.compactMap(WatchedChild.path) where !Task.isCancelled {
      guard let pinentry = try? RealPinentry(path: path, arguments: arguments) else { continue }
      let greeting = try? await pinentry.channel.receive()
      if greeting?.keyword == .ok { return pinentry }
      pinentry.interrupt()
    }
    return nil
  }

  private init(path: String, arguments: [String]) throws(Errno) {
    let commands = try Descriptor.pipe()
    let answers = try Descriptor.pipe()
    defer {
      commands.reading.close()
      answers.writing.close()
    }
    channel = AssuanChannel(input: answers.reading, output: commands.writing)
    do {
      process = try ChildProcess(
        path: path,
        arguments: [path] + arguments,
        environment: nil,
        descriptors: [STDIN_FILENO: commands.reading.number, STDOUT_FILENO: answers.writing.number],
        signals: .reset)
    } catch {
      channel.close()
      throw error
    }
  }

  /// Closes its dialog, with the signal that gpg-agent uses for that.
  func interrupt() {
    process.send(signal: SIGINT)
    channel.close()
  }
}
