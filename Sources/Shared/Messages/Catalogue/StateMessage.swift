/// Faults in the service's own files, and in fprintd's print store.
package enum StateMessage {
  // MARK: The next step, which follows each of the causes below

  package static let runDoctor: Message = Message(
    "state.run-doctor",
    "Use your password, and run `fingerkey doctor`.")

  // MARK: The service's files

  package static let databaseDamaged: Message = Message(
    "state.database-damaged",
    "fingerkey's database is damaged.")

  package static func databaseUnusable(error: String) -> Message {
    Message(
      "state.database-unusable",
      "fingerkey's database cannot be used ({error}).",
      ["error": error])
  }

  package static func databaseTooNew(format: Int, newestKnown: Int) -> Message {
    Message(
      "state.database-too-new",
      "fingerkey's database has format {format}, from a newer release; this release reads up to format {newestKnown}.",
      ["format": format, "newestKnown": newestKnown])
  }

  package static let hostKeyDamaged: Message = Message(
    "state.host-key-damaged",
    "fingerkey's host key is damaged.")

  package static func hostKeyUnusable(error: String) -> Message {
    Message(
      "state.host-key-unusable",
      "fingerkey's host key cannot be read or made ({error}).",
      ["error": error])
  }

  package static let machineIDUnreadable: Message = Message(
    "state.machine-id-unreadable",
    "/etc/machine-id cannot be read.")

  package static let cryptoFailed: Message = Message(
    "state.crypto-failed",
    "OpenSSL failed.")

  // MARK: The print store

  package static func printStoreNotOwnedByRoot(path: String) -> Message {
    Message(
      "state.print-store-not-owned-by-root",
      "The enrolled fingers cannot be checked, because {path} does not belong to root.",
      ["path": path])
  }

  package static func printStoreHasLink(path: String) -> Message {
    Message(
      "state.print-store-has-link",
      "The enrolled fingers cannot be checked, because {path} is a symbolic link.",
      ["path": path])
  }

  package static func printTooLarge(path: String, mebibytes: Int) -> Message {
    Message(
      "state.print-too-large",
      "The enrolled fingers cannot be checked, because {path} is over {mebibytes} MiB.",
      ["path": path, "mebibytes": mebibytes])
  }

  package static func printStoreUnreadable(path: String, error: String) -> Message {
    Message(
      "state.print-store-unreadable",
      "The enrolled fingers cannot be checked, because {path} cannot be read ({error}).",
      ["path": path, "error": error])
  }
}
