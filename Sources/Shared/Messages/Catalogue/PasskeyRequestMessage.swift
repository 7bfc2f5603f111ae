/// What the prompt and the audit trail say that a program wants to do with passkeys.
package enum PasskeyRequestMessage {
  package static func create(program: String, site: String) -> Message {
    Message(
      "passkey-request.create",
      "{program} wants to create a passkey for {site}.",
      ["program": program, "site": site])
  }

  package static func createForAccount(program: String, account: String, site: String) -> Message {
    Message(
      "passkey-request.create-for-account",
      "{program} wants to create a passkey for {account} at {site}.",
      ["program": program, "account": account, "site": site])
  }

  package static let livesOnlyHere: Message = Message(
    "passkey-request.lives-only-here",
    "It will live only on this laptop, so keep another way into the account.")

  package static func signIn(program: String, site: String) -> Message {
    Message(
      "passkey-request.sign-in",
      "{program} wants to sign in to {site}.",
      ["program": program, "site": site])
  }

  package static func signInAsAccount(program: String, site: String, account: String) -> Message {
    Message(
      "passkey-request.sign-in-as-account",
      "{program} wants to sign in to {site} as {account}.",
      ["program": program, "site": site, "account": account])
  }

  package static let hasNone: Message = Message(
    "passkey-request.has-none",
    "This laptop has no passkey for that.")

  package static func list(program: String) -> Message {
    Message(
      "passkey-request.list",
      "{program} wants to see the sites and accounts of all your passkeys.",
      ["program": program])
  }

  package static func select(program: String) -> Message {
    Message(
      "passkey-request.select",
      "{program} asks whether to use this laptop as the security key.",
      ["program": program])
  }

  package static func deleteOfAccount(program: String, account: String, site: String) -> Message {
    Message(
      "passkey-request.delete-of-account",
      "{program} wants to delete the passkey of {account} at {site}.",
      ["program": program, "account": account, "site": site])
  }

  package static func deleteOfSite(program: String, count: Int, site: String) -> Message {
    Message(
      "passkey-request.delete-of-site",
      one: "{program} wants to delete {count} passkey for {site}.",
      other: "{program} wants to delete {count} passkeys for {site}.",
      count: count,
      ["program": program, "site": site])
  }

  package static func deleteOfSites(program: String, count: Int) -> Message {
    Message(
      "passkey-request.delete-of-sites",
      one: "{program} wants to delete {count} passkey.",
      other: "{program} wants to delete {count} passkeys, of several sites.",
      count: count,
      ["program": program])
  }

  package static func rename(program: String, account: String, site: String, name: String) -> Message {
    Message(
      "passkey-request.rename",
      "{program} wants to rename the passkey of {account} at {site} to {name}.",
      ["program": program, "account": account, "site": site, "name": name])
  }

  package static func otherHolders(programs: String) -> Message {
    Message(
      "passkey-request.other-holders",
      "The request may also come from {programs}.",
      ["programs": programs])
  }
}
