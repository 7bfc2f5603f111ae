import FingerKeyDBus
import FingerKeySettings

extension BusTarget {
  /// fingerkey's interface at the connection `name`, as the target of a call or of a signal.
  package static func service(_ name: String) -> BusTarget {
    BusTarget(
      name: name,
      path: ServiceLocations.path,
      interface: ServiceLocations.interface)
  }
}
