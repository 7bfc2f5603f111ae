/// Refusals about a lasting credential of any kind.
package enum LastingMessage {
  package static let fingersChanged: Message = Message(
    "lasting.fingers-changed",
    """
    The enrolled fingers changed, so only the account password opens this for now; review the fingers with \
    `fingerkey trust`.
    """)

  package static let resetWasForced: Message = Message(
    "lasting.reset-was-forced",
    """
    A new account password was required, so only the password opens this for now; change it, and then run \
    `fingerkey trust`.
    """)

  package static let idle: Message = Message(
    "lasting.idle",
    "This was unused for long, or the date has jumped; give the account password once, as with `fingerkey unlock`.")

  package static let madeOnOtherMachine: Message = Message(
    "lasting.made-on-other-machine",
    "This was stored under another host key or machine id, and nothing is erased; restore those, or delete it.")

  package static let tpmRefuses: Message = Message(
    "lasting.tpm-refuses",
    "The TPM was cleared or replaced, so it cannot open this, and nothing is erased; use the former TPM, or delete it.")

  package static let isDamaged: Message = Message(
    "lasting.is-damaged",
    "The stored secret is damaged, and nothing is erased; restore /var/lib/fingerkey from a backup, or delete it.")

  package static let wouldBeReplaced: Message = Message(
    "lasting.would-be-replaced",
    "An ordinary token would replace a lasting one; store the new one as lasting too, or delete the old one first.")

  package static let fingersChangedDuringScan: Message = Message(
    "lasting.fingers-changed-during-scan",
    "The enrolled fingers changed meanwhile, and nothing is erased; run the command again.")
}
