internal import CFingerKeySystemd

/// The table of methods, signals and properties that C code builds with the `SD_BUS_METHOD` family of macros.
///
/// sd-bus keeps pointers into it, so call `free` only after its slot has been removed.
final class VTable {
  /// A start row, one row for each member and each constant, and an end row.
  let rows: UnsafeMutablePointer<sd_bus_vtable>
  private let format: UnsafeMutablePointer<UInt32> = .allocate(capacity: 1)
  private var strings: [UnsafeMutablePointer<CChar>] = []
  private var numbers: [UnsafeMutablePointer<UInt32>] = []

  init(_ members: [BusMember], constants: KeyValuePairs<String, UInt32>) {
    let firstConstantIndex = members.count + 1
    let endIndex = firstConstantIndex + constants.count
    let rowCount = endIndex + 1
    rows = .allocate(capacity: rowCount)
    rows.initialize(repeating: sd_bus_vtable(), count: rowCount)
    format.initialize(to: sd_bus_object_vtable_format)

    fillStart(&rows[0])
    for (member, index) in zip(members, 1...) {
      if member.isSignal {
        fill(&rows[index], withSignal: member)
      } else {
        fill(&rows[index], withMethod: member)
      }
    }
    for (constant, index) in zip(constants, firstConstantIndex...) {
      fill(&rows[index], withConstant: constant.key, value: constant.value)
    }
    rows[endIndex].type = UInt8(_SD_BUS_VTABLE_END)
  }

  func free() {
    rows.deallocate()
    format.deallocate()
    for string in strings {
      string.deallocate()
    }
    for number in numbers {
      number.deallocate()
    }
  }

  private func fillStart(_ row: inout sd_bus_vtable) {
    row.type = UInt8(_SD_BUS_VTABLE_START)
    row.x.start.element_size = MemoryLayout<sd_bus_vtable>.stride
    row.x.start.features = UInt64(_SD_BUS_VTABLE_PARAM_NAMES)
    // Without this, sd-bus ignores the features, and introspection names no argument.
    row.x.start.vtable_format_reference = UnsafePointer(format)
  }

  private func fill(_ row: inout sd_bus_vtable, withSignal signal: BusMember) {
    row.type = UInt8(_SD_BUS_VTABLE_SIGNAL)
    row.x.signal = .init(
      member: store(signal.name),
      signature: store(Self.signature(of: signal.inputs)),
      names: store(Self.argumentNames(of: signal)))
  }

  private func fill(_ row: inout sd_bus_vtable, withMethod method: BusMember) {
    row.type = UInt8(_SD_BUS_VTABLE_METHOD)
    // Every user may call the method. Its handler decides what the caller is allowed to do.
    row.flags = UInt64(SD_BUS_VTABLE_UNPRIVILEGED)
    row.x.method = .init(
      member: store(method.name),
      signature: store(Self.signature(of: method.inputs)),
      result: store(Self.signature(of: method.outputs)),
      handler: BusSlot.callback,
      offset: 0,
      names: store(Self.argumentNames(of: method)))
  }

  private func fill(_ row: inout sd_bus_vtable, withConstant name: String, value: UInt32) {
    let number = UnsafeMutablePointer<UInt32>.allocate(capacity: 1)
    number.initialize(to: value)
    numbers.append(number)

    row.type = UInt8(_SD_BUS_VTABLE_PROPERTY)
    // With no getter and an absolute offset, sd-bus itself reads the value from that address.
    row.flags = UInt64(SD_BUS_VTABLE_PROPERTY_CONST | SD_BUS_VTABLE_ABSOLUTE_OFFSET)
    row.x.property = .init(
      member: store(name),
      signature: store("u"),
      get: nil,
      set: nil,
      offset: Int(bitPattern: number))
  }

  private static func signature(of arguments: KeyValuePairs<String, String>) -> String {
    arguments.map(\.value).joined()
  }

  /// The names of the inputs and then of the outputs, each followed by a zero byte.
  private static func argumentNames(of member: BusMember) -> String {
    let arguments = Array(member.inputs) + Array(member.outputs)
    return arguments.map { $0.key + "\0" }.joined()
  }

  /// Makes a C string that lives until `free`.
  private func store(_ text: String) -> UnsafePointer<CChar> {
    let bytes = Array(text.utf8CString)
    let copy = UnsafeMutablePointer<CChar>.allocate(capacity: bytes.count)
    copy.initialize(from: bytes, count: bytes.count)
    strings.append(copy)
    return UnsafePointer(copy)
  }
}
