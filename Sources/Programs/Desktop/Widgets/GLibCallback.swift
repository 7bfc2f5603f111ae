internal import CFingerKeyAdwaita

/// A closure that GLib holds as the user data of a signal handler or of an event source.
final class GLibCallback {
  private typealias CFunction = @convention(c) (gpointer?) -> gboolean

  private let body: @GTKLoop () -> Void

  private init(_ body: @escaping @GTKLoop () -> Void) {
    self.body = body
  }

  /// Calls `body` at each emission of a signal, whatever its arguments are.
  ///
  /// `stopsSignal` is the handler's result, for a signal that expects one. True skips GTK's own handler.
  static func connect(
    to signal: String,
    of object: gpointer,
    stopsSignal: Bool = false,
    _ body: @escaping @GTKLoop () -> Void
  ) {
    let runAndStop: CFunction = { data in
      GLibCallback.run(data)
      return gTrue
    }
    let runAndContinue: CFunction = { data in
      GLibCallback.run(data)
      return gFalse
    }
    let handler = stopsSignal ? runAndStop : runAndContinue
    // This is G_CONNECT_SWAPPED. Its name in Swift depends on the version of GLib.
    let swapped = GConnectFlags(rawValue: 1 << 1)
    // SAFETY: with G_CONNECT_SWAPPED the user data is the first argument, and the C ABI lets a
    // function ignore the arguments after it.
    g_signal_connect_data(
      object,
      signal,
      unsafeBitCast(handler, to: GCallback.self),
      retain(body),
      { data, _ in GLibCallback.release(data) },
      swapped)
  }

  /// Calls `body` once on GLib's loop. Any thread may call this.
  static func schedule(afterMilliseconds delay: UInt32, _ body: @escaping @GTKLoop () -> Void) {
    let runOnce: GSourceFunc = { data in
      GLibCallback.run(data)
      return gFalse  // G_SOURCE_REMOVE
    }
    let destroy: GDestroyNotify = { data in
      GLibCallback.release(data)
    }
    if delay == 0 {
      g_idle_add_full(G_PRIORITY_DEFAULT, runOnce, retain(body), destroy)
    } else {
      g_timeout_add_full(G_PRIORITY_DEFAULT, delay, runOnce, retain(body), destroy)
    }
  }

  private static func retain(_ body: @escaping @GTKLoop () -> Void) -> gpointer {
    Unmanaged.passRetained(GLibCallback(body)).toOpaque()
  }

  private static func release(_ data: gpointer?) {
    guard let data else { return }
    // SAFETY: this balances `retain`. GLib calls it once, when it no longer needs the data.
    Unmanaged<GLibCallback>.fromOpaque(data).release()
  }

  private static func run(_ data: gpointer?) {
    guard let data else { return }
    let callback = Unmanaged<GLibCallback>.fromOpaque(data).takeUnretainedValue()
    // SAFETY: GLib calls back only on the thread that runs its loop, so the isolation can be cast away.
    let body = unsafeBitCast(callback.body, to: (() -> Void).self)
    body()
  }
}
