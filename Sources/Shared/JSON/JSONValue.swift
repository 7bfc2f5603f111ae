/// A value that can be written as JSON.
package protocol JSONValue {
  var json: JSON { get }
}

extension JSON: JSONValue {
  package var json: JSON { self }
}

extension String: JSONValue {
  package var json: JSON {
    JSON(validText: JSONString.encode(self))
  }
}

extension Int: JSONValue {
  package var json: JSON {
    JSON(validText: description)
  }
}

extension Double: JSONValue {
  /// JSON has no infinity and no NaN, so those are written as `null`.
  package var json: JSON {
    guard isFinite else {
      return JSON(validText: "null")
    }
    return JSON(validText: description)
  }
}

extension Bool: JSONValue {
  package var json: JSON {
    JSON(validText: description)
  }
}

extension Array: JSONValue where Element: JSONValue {
  package var json: JSON {
    let list = map(\.json.text).joined(separator: ",")
    return JSON(validText: "[" + list + "]")
  }
}
