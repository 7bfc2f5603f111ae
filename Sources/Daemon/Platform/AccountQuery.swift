/// Which account to look up.
package enum AccountQuery: Hashable, Sendable {
  case uid(UInt32)
  case name(String)
  /// A name that an ordinary user has sent, and that is not their own. Anyone can invent any
  /// number of these.
  case untrustedName(String)
}
