import FingerKeyCore
import FingerKeyPAMConfiguration
import FingerKeySystem

/// A device on the USB bus, as the kernel lists it.
struct USBDevice: Equatable, Sendable {
  let vendor: Int
  let product: Int
  /// What it calls itself. It may be empty.
  let name: String

  /// As lsusb writes it: `27c6:55a4`.
  var id: String { [vendor, product].map { String(0x10000 + $0, radix: 16).dropFirst() }.joined(separator: ":") }

  var looksLikeReader: Bool {
    name.containsIgnoringCase("fingerprint")
      || (Self.readerProducts[vendor]?.contains { $0.contains(product) } ?? false)
  }

  static func all() -> [USBDevice] {
    let folder = "/sys/bus/usb/devices"
    return Disk.names(in: folder).compactMap { entry in
      func text(_ attribute: String) -> String { File.text(at: "\(folder)/\(entry)/\(attribute)")?.printable ?? "" }
      guard let vendor = UInt16(text("idVendor"), radix: 16), let product = UInt16(text("idProduct"), radix: 16) else {
        return nil
      }
      return USBDevice(vendor: Int(vendor), product: Int(product), name: text("product"))
    }
  }

  /// Vendors whose readers libfprint lists, with or without a driver. For one that also makes touchpads, cameras or
  /// radios, only the product ids among which its readers lie.
  private static let readerProducts: [Int: [ClosedRange<Int>]] = {
    let any = [0...0xFFFF]
    return [
      0x045E: [0x00BC...0x00BD, 0x00CA...0x00CA],  // Microsoft
      0x0483: [0x2015...0x2017],  // STMicroelectronics
      0x04E8: [0x730B...0x730B],  // Samsung
      0x04F3: [0x0903...0x0907, 0x0C00...0x0CFF],  // Elan
      0x05BA: any,  // DigitalPersona
      0x061A: any,  // Veridicom
      0x06CB: [0x0051...0x01FF],  // Synaptics
      0x08FF: any,  // AuthenTec
      0x0A5C: [0x5801...0x5867],  // Broadcom
      0x0BDA: [0x5812...0x5813, 0x5816...0x5816],  // Realtek
      0x10A5: any,  // Fingerprint Cards
      0x1162: any,  // SecuGen
      0x138A: any,  // Validity
      0x147E: any,  // UPEK
      0x1491: any,  // Futronic
      0x16D1: any,  // Suprema
      0x1C7A: any,  // Egis
      0x2541: [0x0236...0x0236, 0x9711...0x9711, 0xFA03...0xFA03],  // Chipsailing
      0x27C6: [0x5000...0x6FFF],  // Goodix
      0x2808: any,  // FocalTech
      0x298D: any,  // NEXT Biometrics
      0x2DF0: any,  // CanvasBio
      0x3274: any,  // MicroArray
    ]
  }()
}
