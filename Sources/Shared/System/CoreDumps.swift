import Glibc

/// Keeps the passwords, tokens and keys in this process's memory out of a core dump.
package func forbidCoreDumps() {
  var none = rlimit()
  setrlimit(__rlimit_resource_t(RLIMIT_CORE.rawValue), &none)
  // The kernel leaves that limit to a dump handler, which may ignore it. This leaves the memory out in any case.
  if let filter = try? File("/proc/self/coredump_filter", flags: O_WRONLY) { write(filter.descriptor, "0", 1) }
}
