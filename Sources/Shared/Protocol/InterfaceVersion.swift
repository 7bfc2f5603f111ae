/// The version of `org.fingerkey.Service1`, which a client reads as a property.
package enum InterfaceVersion {
  package static let property: String = "Version"
  /// Raise it in each release that adds a member, an option or a key, and mark what is new in the interface's XML.
  package static let current: UInt32 = 2
}
