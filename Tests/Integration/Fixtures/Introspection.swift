import Foundation
import FoundationXML

/// Each member of fingerkey's interface in an introspection document, with its arguments in order.
///
/// A key looks like `method Lock`, and an argument like `in a{sv} options`.
func members(in xml: [UInt8]) throws -> [String: [String]] {
  let document = try XMLDocument(data: Data(xml), options: .nodeLoadExternalEntitiesNever)
  let interfaces = document.rootElement()?.elements(forName: "interface") ?? []
  let interface = interfaces.first { $0["name"] == "org.fingerkey.Service1" }

  var members: [String: [String]] = [:]
  let kinds = [
    (element: "method", defaultDirection: "in"),
    (element: "signal", defaultDirection: "out"),
    (element: "property", defaultDirection: ""),
  ]
  for kind in kinds {
    for member in interface?.elements(forName: kind.element) ?? [] {
      let name = member["name"] ?? ""
      members["\(kind.element) \(name)"] = member.elements(forName: "arg").map { argument in
        describe(argument, defaultDirection: kind.defaultDirection)
      }
    }
  }
  return members
}

private func describe(_ argument: XMLElement, defaultDirection: String) -> String {
  let direction = argument["direction"] ?? defaultDirection
  let type = argument["type"] ?? ""
  let name = argument["name"] ?? ""
  return "\(direction) \(type) \(name)"
}

extension XMLElement {
  fileprivate subscript(name: String) -> String? {
    attribute(forName: name)?.stringValue
  }
}
