/// A method or a signal, as introspection shows it.
package struct BusMember: Sendable {
  package let name: String
  let isSignal: Bool
  /// The name and the signature of each argument of a method, or of each value of a signal.
  let inputs: KeyValuePairs<String, String>
  /// The name and the signature of each result of a method.
  let outputs: KeyValuePairs<String, String>

  /// Describes a method. Each argument and each result is a name with a signature.
  package static func method(
    _ name: String,
    _ inputs: KeyValuePairs<String, String>,
    returning outputs: KeyValuePairs<String, String> = [:]
  ) -> BusMember {
    BusMember(name: name, isSignal: false, inputs: inputs, outputs: outputs)
  }

  /// Describes a signal. Each value is a name with a signature.
  package static func signal(
    _ name: String,
    _ values: KeyValuePairs<String, String>
  ) -> BusMember {
    BusMember(name: name, isSignal: true, inputs: values, outputs: [:])
  }
}
