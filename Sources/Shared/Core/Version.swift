/// The release that this code belongs to.
public let fingerKeyVersion: String = "0.2.0"
