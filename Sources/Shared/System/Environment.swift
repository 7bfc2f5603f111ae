import Glibc

/// Returns the value of an environment variable. An empty variable counts as not set.
package func environmentVariable(_ name: String) -> String? {
  guard let pointer = getenv(name) else { return nil }
  let value = String(cString: pointer)
  return value.isEmpty ? nil : value
}
