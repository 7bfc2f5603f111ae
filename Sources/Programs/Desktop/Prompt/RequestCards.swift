import FingerKey
import FingerKeyMessages
import FingerKeyWidgets
import FingerKeyWording

/// The cards that describe a request.
/// What the service found out and what the caller claims are on separate cards.
@GTKLoop
enum RequestCards {
  /// A longer name would push the buttons off the screen in large letters.
  private static let longestLargeSite: Int = 60

  static func make(for request: TouchRequest) -> [Widget] {
    var cards: [Widget] = []
    // These come first, so that no long path or reason can push them off the screen.
    if let site = request.site {
      cards.append(siteCard(naming: site))
    }
    if let effect = request.effect {
      cards.append(effectCard(saying: effect, caption: request.effectCaption))
    }
    cards.append(programCard(for: request))
    if let claims = claimsCard(for: request) {
      cards.append(claims)
    }
    return cards
  }

  /// The name is never shortened, because its end says whose site it is.
  private static func siteCard(naming site: String) -> Box {
    let name = Label(site, isCentered: false)
    let styledName = site.count > longestLargeSite ? name.widened().styled(.heading) : name.styled(.title)
    return Box.card(caption: PasskeyWindowMessage.site, lines: [styledName])
  }

  /// The text is never shortened. The service has limited each name in it.
  private static func effectCard(saying effect: String, caption: Message) -> Box {
    Box.card(caption: caption, lines: [Label(effect, isCentered: false).widened()])
  }

  private static func programCard(for request: TouchRequest) -> Box {
    let name = label(request.programName, maximumLines: 2)
    let origin = label(request.origin, maximumLines: 3)
    let starterOrigin = label(request.starterOrigin, maximumLines: 3)
    return Box.card(
      caption: PromptWindowMessage.askedBy,
      lines: [name.styled(.heading), origin.styled(.caption), starterOrigin.styled(.caption)])
  }

  private static func claimsCard(for request: TouchRequest) -> Box? {
    var lines: [Widget] = []
    if let reason = request.reason {
      let quotation = PromptWindowMessage.quotedReason(reason: reason)
      lines.append(label(quotation.text, maximumLines: 5))
    }
    if let subject = request.subject {
      lines.append(label(subject, maximumLines: 2).styled(.caption))
    }
    if lines.isEmpty {
      return nil
    }
    return Box.card(caption: PromptWindowMessage.callerClaims, lines: lines)
  }

  private static func label(_ text: String, maximumLines: Int32) -> Label {
    Label(text, isCentered: false).limited(toLines: maximumLines)
  }
}
