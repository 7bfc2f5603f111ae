import FingerKeyMessages

extension Command {
  /// The command table. The parser, the help, the completions and the man page all follow it.
  package var syntax: Syntax {
    switch self {
    case .status:
      Syntax(
        topic: .signIn,
        summary: CommandHelpMessage.status,
        options: [.user])
    case .readers:
      Syntax(
        topic: .fingers,
        summary: CommandHelpMessage.readers,
        options: [.watch])
    case .enroll:
      Syntax(
        topic: .fingers,
        summary: CommandHelpMessage.enroll,
        operands: .optionalFinger,
        options: [.replace, .reader, .timeout, .user],
        details: [CommandHelpMessage.enrollDetails, CommandHelpMessage.changesRevoke])
    case .list:
      Syntax(
        topic: .fingers,
        summary: CommandHelpMessage.list,
        options: [.reader, .user])
    case .delete:
      Syntax(
        topic: .fingers,
        summary: CommandHelpMessage.delete,
        operands: .fingers,
        options: [.all, .reader, .user],
        details: [CommandHelpMessage.changesRevoke])
    case .verify:
      Syntax(
        topic: .fingers,
        summary: CommandHelpMessage.verify,
        options: [.direct] + CommandOption.touch,
        details: [CommandHelpMessage.verifyDetails])
    case .enable:
      Syntax(
        topic: .signIn,
        summary: CommandHelpMessage.enable,
        options: CommandOption.touch,
        details: [CommandHelpMessage.enableDetails, CommandHelpMessage.passwordSource])
    case .disable:
      Syntax(
        topic: .signIn,
        summary: CommandHelpMessage.disable,
        options: [.user],
        details: [CommandHelpMessage.disableDetails, CommandHelpMessage.passwordSource])
    case .trust:
      Syntax(
        topic: .fingers,
        summary: LastingHelpMessage.trust,
        options: CommandOption.touch,
        details: [LastingHelpMessage.trustDetails, CommandHelpMessage.passwordSource])
    case .lock:
      Syntax(
        topic: .signIn,
        summary: CommandHelpMessage.lock,
        options: [.user])
    case .unlock:
      Syntax(
        topic: .signIn,
        summary: CommandHelpMessage.unlock,
        options: [.user],
        details: [CommandHelpMessage.unlockDetails, CommandHelpMessage.passwordSource])
    case .lockScreen:
      Syntax(
        topic: .signIn,
        summary: CommandHelpMessage.lockScreen,
        operands: .locker,
        options: [],
        details: [CommandHelpMessage.lockScreenDetails])
    case .tokenStore:
      Syntax(
        topic: .tokens,
        summary: CommandHelpMessage.tokenStore,
        operands: .app,
        options: [.account, .context, .expires, .lasting, .requireHardware] + CommandOption.touch,
        details: [CommandHelpMessage.tokenStoreDetails, LastingHelpMessage.lastingDetails])
    case .tokenGet:
      Syntax(
        topic: .tokens,
        summary: CommandHelpMessage.tokenGet,
        operands: .app,
        options: [.account, .password] + CommandOption.touch,
        details: [CommandHelpMessage.tokenGetDetails, CommandHelpMessage.passwordSource])
    case .tokenRefresh:
      Syntax(
        topic: .tokens,
        summary: CommandHelpMessage.tokenRefresh,
        operands: .appAndProgram,
        options: [.account] + CommandOption.touch,
        details: [CommandHelpMessage.tokenRefreshDetails])
    case .tokenDelete:
      Syntax(
        topic: .tokens,
        summary: CommandHelpMessage.tokenDelete,
        operands: .app,
        options: [.user])
    case .tokenList:
      Syntax(
        topic: .tokens,
        summary: CommandHelpMessage.tokenList,
        options: [.user])
    case .run:
      Syntax(
        topic: .tokens,
        summary: RunMessage.summary,
        operands: .appAndProgram,
        options: [.account, .password] + CommandOption.touch,
        details: [RunMessage.details])
    case .keyCreate:
      Syntax(
        topic: .keys,
        summary: CommandHelpMessage.keyCreate,
        operands: .app,
        options: [.account, .expires, .requireHardware] + CommandOption.touch,
        details: [CommandHelpMessage.keyCreateDetails])
    case .keyPublic:
      Syntax(
        topic: .keys,
        summary: CommandHelpMessage.keyPublic,
        operands: .app,
        options: [.user])
    case .keySign:
      Syntax(
        topic: .keys,
        summary: CommandHelpMessage.keySign,
        operands: .app,
        options: [.action, .account] + CommandOption.touch,
        details: [CommandHelpMessage.keySignDetails])
    case .keyDelete:
      Syntax(
        topic: .keys,
        summary: CommandHelpMessage.keyDelete,
        operands: .app,
        options: [.user])
    case .keyList:
      Syntax(
        topic: .keys,
        summary: CommandHelpMessage.keyList,
        options: [.user])
    case .sshCreate:
      Syntax(
        topic: .ssh,
        summary: LastingHelpMessage.sshCreate,
        operands: .keyName,
        options: [.requireHardware] + CommandOption.touch,
        details: [LastingHelpMessage.sshCreateDetails])
    case .sshPublic:
      Syntax(
        topic: .ssh,
        summary: LastingHelpMessage.sshPublic,
        operands: .keyName,
        options: [.user])
    case .sshList:
      Syntax(
        topic: .ssh,
        summary: LastingHelpMessage.sshList,
        options: [.user])
    case .sshDelete:
      Syntax(
        topic: .ssh,
        summary: LastingHelpMessage.sshDelete,
        operands: .keyName,
        options: [.user])
    case .sshSetup:
      Syntax(
        topic: .ssh,
        summary: SSHSetupMessage.summary,
        options: [.git, .dryRun, .undo],
        details: [SSHSetupMessage.details])
    case .passkeyEnable:
      Syntax(
        topic: .passkeys,
        summary: PasskeyHelpMessage.enable,
        options: [.user],
        details: [PasskeyHelpMessage.enableDetails, PasskeyCommandMessage.livesOnlyHere])
    case .passkeyDisable:
      Syntax(
        topic: .passkeys,
        summary: PasskeyHelpMessage.disable,
        options: [.user])
    case .passkeyList:
      Syntax(
        topic: .passkeys,
        summary: PasskeyHelpMessage.list,
        options: [.user])
    case .passkeyDelete:
      Syntax(
        topic: .passkeys,
        summary: PasskeyHelpMessage.delete,
        operands: .siteAndAccount,
        options: [.all, .newest, .password] + CommandOption.touch,
        details: [PasskeyHelpMessage.deleteDetails, CommandHelpMessage.passwordSource])
    case .log:
      Syntax(
        topic: .upkeep,
        summary: CommandHelpMessage.log,
        options: [.limit, .user])
    case .stats:
      Syntax(
        topic: .upkeep,
        summary: CommandHelpMessage.stats,
        options: [.user])
    case .doctor:
      Syntax(
        topic: .upkeep,
        summary: CommandHelpMessage.doctor,
        options: [.user],
        details: [CommandHelpMessage.doctorDetails])
    case .setup:
      Syntax(
        topic: .upkeep,
        summary: CommandHelpMessage.setup,
        options: [.dryRun, .undo],
        details: [GuidedSetupMessage.helpAsOneself, CommandHelpMessage.setupDetails, GuidedSetupMessage.helpAsRoot])
    case .revoke:
      Syntax(
        topic: .upkeep,
        summary: CommandHelpMessage.revoke,
        options: [.user],
        required: [.user])
    }
  }
}
