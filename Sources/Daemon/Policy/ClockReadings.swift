/// The clock readings that are stored beside a credential's two dates.
///
/// With them, a wrong date can neither end a credential nor make it last longer.
/// `CredentialRecord+Clocks.swift` explains how.
package struct ClockReadings: Equatable, Sendable {
  /// When the credential was created. It is nil if only the date is known.
  package var created: Moment?
  /// When the credential was last used. It is nil if only the date is known.
  package var lastUsed: Moment?
  /// The start of the hour that the date must stay stable before it is trusted. This is when the
  /// credential was first reviewed in this boot, or first found expired under the same date.
  package var steadySince: Moment?
  /// `Moment.bootDate` at the last time when the account password confirmed a doubtful date.
  package var acceptedBootDate: Int?

  package init() {}
}
