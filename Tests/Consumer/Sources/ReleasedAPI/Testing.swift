import FingerKeyTesting

// Every public declaration of FingerKeyTesting in release 0.1.0. Core.swift explains the method.

func useScriptedService() {
  let _: any (AnyObject & Sendable).Type = ScriptedService.self
  let _: KeyPath<ScriptedService, Client> = \.client
  let _: KeyPath<ScriptedService, [String]> = \.prompts
  let _: KeyPath<ScriptedService, Secret> = \.accountPassword
  let _: ReferenceWritableKeyPath<ScriptedService, Bool> = \.isRunning
  let _: ReferenceWritableKeyPath<ScriptedService, Bool> = \.hasReader
  let _: ReferenceWritableKeyPath<ScriptedService, Bool> = \.hasTPM
  let _: ReferenceWritableKeyPath<ScriptedService, Bool> = \.isAllowed
  let _: ReferenceWritableKeyPath<ScriptedService, Set<Finger>> = \.fingers

  let service: ScriptedService = ScriptedService()
  service.script()
  service.script(.match, .miss)
  service.advance(by: Duration.seconds(1))
  service.revokeAll()
  service.loseKeys()
  if let statement = service.statement(signedAs: "signature") {
    let _: ScriptedService.Statement = statement
  }
}

func useScriptedServiceStep(reason: Reason) {
  let _: any (Equatable & Sendable).Type = ScriptedService.Step.self
  let _: [ScriptedService.Step] = [.match, .miss, .badScan, .wait, .refusal(reason)]
}

func useScriptedServiceStatement() {
  let _: any (Equatable & Sendable).Type = ScriptedService.Statement.self
  let _: KeyPath<ScriptedService.Statement, String> = \.keyID
  let _: KeyPath<ScriptedService.Statement, String?> = \.account
  let _: KeyPath<ScriptedService.Statement, KeyAction> = \.action
  let _: KeyPath<ScriptedService.Statement, String> = \.challenge
}
