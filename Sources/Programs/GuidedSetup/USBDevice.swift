import FingerKeyCore
import FingerKeyMessages
import FingerKeyPAMConfiguration
import FingerKeySystem

/// A device on the USB bus, as the kernel lists it.
package struct USBDevice: Equatable, Sendable {
  private static let devicesFolder: String = "/sys/bus/usb/devices"
  private static let digitsInID: Int = 4

  let vendor: Int
  let product: Int
  /// The name that the device reports. It may be empty.
  let name: String

  package init(vendor: Int, product: Int, name: String) {
    self.vendor = vendor
    self.product = product
    self.name = name
  }

  /// The vendor and the product as lsusb writes them, such as `27c6:55a4`.
  package var id: String {
    Self.hexadecimal(vendor) + ":" + Self.hexadecimal(product)
  }

  package var looksLikeReader: Bool {
    if name.containsIgnoringCase("fingerprint") { return true }
    guard let ranges = Self.readerProducts[vendor] else { return false }
    return ranges.contains { $0.contains(product) }
  }

  /// Says that fprintd has no driver for this device.
  package var noDriverMessage: Message {
    if name.isEmpty { return DoctorMessage.noDriver(id: id) }
    return DoctorMessage.noDriverForNamedDevice(id: id, name: name)
  }

  package static func all() -> [USBDevice] {
    Disk.names(in: devicesFolder).compactMap { entry in
      device(at: "\(devicesFolder)/\(entry)")
    }
  }

  /// Reads a device's folder. Returns nil for an entry that has no ids, such as an interface.
  private static func device(at folder: String) -> USBDevice? {
    func attribute(_ name: String) -> String {
      File.text(at: "\(folder)/\(name)")?.printable ?? ""
    }
    guard let vendor = UInt16(attribute("idVendor"), radix: 16) else { return nil }
    guard let product = UInt16(attribute("idProduct"), radix: 16) else { return nil }
    return USBDevice(
      vendor: Int(vendor),
      product: Int(product),
      name: attribute("product"))
  }

  private static func hexadecimal(_ number: Int) -> String {
    let digits = String(number, radix: 16)
    let zeros = String(repeating: "0", count: max(digitsInID - digits.count, 0))
    return zeros + digits
  }

  private static let everyProduct: [ClosedRange<Int>] = [0...0xFFFF]

  /// The vendors whose readers libfprint lists, with or without a driver.
  ///
  /// For a vendor that also makes touchpads, cameras or radios, only the ranges that contain its readers are given.
  private static let readerProducts: [Int: [ClosedRange<Int>]] = [
    0x045E: [0x00BC...0x00BD, 0x00CA...0x00CA],  // Microsoft
    0x0483: [0x2015...0x2017],  // STMicroelectronics
    0x04E8: [0x730B...0x730B],  // Samsung
    0x04F3: [0x0903...0x0907, 0x0C00...0x0CFF],  // Elan
    0x05BA: everyProduct,  // DigitalPersona
    0x061A: everyProduct,  // Veridicom
    0x06CB: [0x0051...0x01FF],  // Synaptics
    0x08FF: everyProduct,  // AuthenTec
    0x0A5C: [0x5801...0x5867],  // Broadcom
    0x0BDA: [0x5812...0x5813, 0x5816...0x5816],  // Realtek
    0x10A5: everyProduct,  // Fingerprint Cards
    0x1162: everyProduct,  // SecuGen
    0x138A: everyProduct,  // Validity
    0x147E: everyProduct,  // UPEK
    0x1491: everyProduct,  // Futronic
    0x16D1: everyProduct,  // Suprema
    0x1C7A: everyProduct,  // Egis
    0x2541: [0x0236...0x0236, 0x9711...0x9711, 0xFA03...0xFA03],  // Chipsailing
    0x27C6: [0x5000...0x6FFF],  // Goodix
    0x2808: everyProduct,  // FocalTech
    0x298D: everyProduct,  // NEXT Biometrics
    0x2DF0: everyProduct,  // CanvasBio
    0x3274: everyProduct,  // MicroArray
  ]
}
