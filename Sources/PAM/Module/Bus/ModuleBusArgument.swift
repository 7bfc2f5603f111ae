/// One argument of a call that the module makes.
enum ModuleBusArgument {
  case text(Bytes)
  case number(UInt32)
  /// A password. It is copied only into the message, which sd-bus wipes.
  case secret(UnsafeRawBufferPointer)
  case options([BusOption])
}

/// One entry of a method's options, which have the type `a{sv}`.
enum BusOption {
  case text(MethodOption, Bytes)
  case flag(MethodOption, Bool)
  case number(MethodOption, UInt32)

  var key: MethodOption {
    switch self {
    case .text(let key, _): key
    case .flag(let key, _): key
    case .number(let key, _): key
    }
  }
}
