/// The password prompts that the module writes in its host's place.
///
/// They come from the host's own catalogue, so that a program which watches for the prompt finds it in any language.
enum HostPrompt {
  static var ofPAM: Bytes {
    HostLanguage.text("Password: ", of: "Linux-PAM")
  }

  static func ofSudo(for user: Bytes) -> Bytes {
    let template = HostLanguage.text("[sudo] password for %p: ", of: "sudoers")
    return template.replacing(placeholders: [(name: Bytes("%p".utf8), value: user)])
  }
}
