import Glibc

/// A time in the local zone, in a format of `strftime`.
package func localTime(_ secondsSince1970: Int, format: String) -> String {
  var (time, parts) = (time_t(secondsSince1970), tm())
  var text = [CChar](repeating: 0, count: 64)
  guard localtime_r(&time, &parts) != nil else { return "?" }
  let length = strftime(&text, text.count, format, &parts)
  return String(decoding: text.prefix(length).map(UInt8.init(bitPattern:)), as: UTF8.self)
}
