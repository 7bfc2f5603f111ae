import Foundation
import FoundationXML

/// Each method and signal of fingerkey's interface in an introspection document, with its arguments in order.
func members(in xml: [UInt8]) throws -> [String: [String]] {
  let document = try XMLDocument(data: Data(xml), options: .nodeLoadExternalEntitiesNever)
  let interface = document.rootElement()?.elements(forName: "interface").first {
    $0["name"] == "org.fingerkey.Service1"
  }
  var members: [String: [String]] = [:]
  for (kind, direction) in [("method", "in"), ("signal", "out"), ("property", "")] {
    for member in interface?.elements(forName: kind) ?? [] {
      members["\(kind) \(member["name"] ?? "")"] = member.elements(forName: "arg").map {
        "\($0["direction"] ?? direction) \($0["type"] ?? "") \($0["name"] ?? "")"
      }
    }
  }
  return members
}

extension XMLElement {
  fileprivate subscript(name: String) -> String? { attribute(forName: name)?.stringValue }
}
