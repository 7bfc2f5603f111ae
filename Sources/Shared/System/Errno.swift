import Glibc

/// An error of the C library.
package struct Errno: Error, Equatable, CustomStringConvertible {
  package let code: CInt

  /// Without an argument this takes the current `errno`, so call it directly after the call that failed.
  package init(_ code: CInt = errno) {
    self.code = code
  }

  /// The C library's text for the error (`strerror`).
  package var description: String {
    String(cString: strerror(code))
  }
}
