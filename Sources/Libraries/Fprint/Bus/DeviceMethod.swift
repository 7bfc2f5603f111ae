/// The methods of a reader in fprintd.
enum DeviceMethod: String {
  case claim = "Claim"
  case release = "Release"
  case listEnrolledFingers = "ListEnrolledFingers"
  case deleteEnrolledFinger = "DeleteEnrolledFinger"
  case deleteEnrolledFingers = "DeleteEnrolledFingers2"
  case verifyStart = "VerifyStart"
  case verifyStop = "VerifyStop"
  case enrollStart = "EnrollStart"
  case enrollStop = "EnrollStop"
}
