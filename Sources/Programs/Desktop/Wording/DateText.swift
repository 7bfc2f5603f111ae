import FingerKeySystem

/// Formats a day in the local time zone, such as `25 Dec 2026`.
package func dateText(_ secondsSince1970: Int) -> String {
  localTime(secondsSince1970, format: "%-d %b %Y")
}

/// Formats a day and a time in the local time zone, such as `25 Dec 2026, 14:05`.
func dateAndTimeText(_ secondsSince1970: Int) -> String {
  localTime(secondsSince1970, format: "%-d %b %Y, %R")
}
