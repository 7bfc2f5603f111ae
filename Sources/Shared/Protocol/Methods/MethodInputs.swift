/// The names of the methods' input arguments.
enum InputName: String {
  case app
  case challenge
  case data
  case hash
  case id
  case name
  case operation
  case options
  case password
  case secret
  case service
  case site
  case user
}

/// The lists of input arguments that methods have. Each list ends with the options.
enum MethodInputs {
  static let onlyOptions: MethodDefinition.ArgumentList = [
    InputName.options.rawValue: "a{sv}"
  ]

  static let password: MethodDefinition.ArgumentList = [
    InputName.password.rawValue: "ay",
    InputName.options.rawValue: "a{sv}",
  ]

  static let user: MethodDefinition.ArgumentList = [
    InputName.user.rawValue: "s",
    InputName.options.rawValue: "a{sv}",
  ]

  static let service: MethodDefinition.ArgumentList = [
    InputName.service.rawValue: "s",
    InputName.options.rawValue: "a{sv}",
  ]

  static let app: MethodDefinition.ArgumentList = [
    InputName.app.rawValue: "s",
    InputName.options.rawValue: "a{sv}",
  ]

  static let appAndSecret: MethodDefinition.ArgumentList = [
    InputName.app.rawValue: "s",
    InputName.secret.rawValue: "ay",
    InputName.options.rawValue: "a{sv}",
  ]

  static let appAndChallenge: MethodDefinition.ArgumentList = [
    InputName.app.rawValue: "s",
    InputName.challenge.rawValue: "s",
    InputName.options.rawValue: "a{sv}",
  ]

  static let keyName: MethodDefinition.ArgumentList = [
    InputName.name.rawValue: "s",
    InputName.options.rawValue: "a{sv}",
  ]

  static let keyNameAndData: MethodDefinition.ArgumentList = [
    InputName.name.rawValue: "s",
    InputName.data.rawValue: "ay",
    InputName.options.rawValue: "a{sv}",
  ]

  static let promptID: MethodDefinition.ArgumentList = [
    InputName.id.rawValue: "t",
    InputName.options.rawValue: "a{sv}",
  ]

  static let promptIDAndPassword: MethodDefinition.ArgumentList = [
    InputName.id.rawValue: "t",
    InputName.password.rawValue: "ay",
    InputName.options.rawValue: "a{sv}",
  ]

  static let operation: MethodDefinition.ArgumentList = [
    InputName.operation.rawValue: "s",
    InputName.options.rawValue: "a{sv}",
  ]

  static let site: MethodDefinition.ArgumentList = [
    InputName.site.rawValue: "s",
    InputName.options.rawValue: "a{sv}",
  ]

  static let siteAndHash: MethodDefinition.ArgumentList = [
    InputName.site.rawValue: "s",
    InputName.hash.rawValue: "ay",
    InputName.options.rawValue: "a{sv}",
  ]
}
