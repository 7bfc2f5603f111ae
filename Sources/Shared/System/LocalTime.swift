import Glibc

/// Formats a time in the local time zone.
///
/// - Parameters:
///   - secondsSince1970: The time to format.
///   - format: A format of `strftime`.
/// - Returns: The text, or `?` if the time is outside the range of the calendar.
package func localTime(_ secondsSince1970: Int, format: String) -> String {
  var time = time_t(secondsSince1970)
  var calendarTime = tm()
  guard localtime_r(&time, &calendarTime) != nil else { return "?" }

  let capacity = 64
  var buffer = [CChar](repeating: 0, count: capacity)
  let length = strftime(&buffer, capacity, format, &calendarTime)
  let bytes = buffer.prefix(length).map(UInt8.init(bitPattern:))
  return String(decoding: bytes, as: UTF8.self)
}
