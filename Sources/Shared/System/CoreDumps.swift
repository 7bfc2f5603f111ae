import Glibc

/// Keeps the passwords, tokens and keys in this process's memory out of a core dump.
package func forbidCoreDumps() {
  var zeroLimit = rlimit()
  setrlimit(__rlimit_resource_t(RLIMIT_CORE.rawValue), &zeroLimit)

  // The kernel leaves that limit to the dump handler, which may ignore it. The filter leaves out the memory in any case.
  guard let filter = try? File("/proc/self/coredump_filter", flags: O_WRONLY) else { return }
  let noMemory = "0"
  write(filter.descriptor, noMemory, noMemory.utf8.count)
}
