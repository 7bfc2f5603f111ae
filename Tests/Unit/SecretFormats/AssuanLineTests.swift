import FingerKeyCore
import FingerKeySecretFormats
import Testing

struct AssuanLineTests {
  @Test func aKeywordHasAnyCaseAndItsArgumentIsDecoded() {
    let line = AssuanLine(Secret("setDesc 100%25%0a%zz %4\r"))
    #expect(line.keyword == .setDescription)
    #expect(line.argument == Secret("100%\n%zz %4"))
  }

  @Test func dataIsEscapedAndMustFitOneLine() {
    #expect(AssuanLine(data: Secret(" 1%\r\n"))?.bytes == Secret("D  1%25%0D%0A\n"))
    #expect(AssuanLine(data: Secret(String(repeating: "a", count: 998))) != nil)
    #expect(AssuanLine(data: Secret(String(repeating: "a", count: 996) + "%")) == nil)
  }

  @Test func aLineMayFillTheLimitAndIsRefusedBeforeItsEndOnceItIsLonger() throws {
    let longest = String(repeating: "a", count: AssuanLineBuffer.lineLimit)
    var buffer = AssuanLineBuffer()
    buffer.append(Secret(longest))
    #expect(try buffer.takeLine() == nil)
    buffer.append(Secret("\n" + longest + "a"))
    #expect(try buffer.takeLine()?.bytes == Secret(longest + "\n"))
    #expect(throws: AssuanLineBuffer.LineTooLong.self) { try buffer.takeLine() }
  }
}
