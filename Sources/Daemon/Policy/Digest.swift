/// A keyed hash. The policy only compares digests for equality.
package typealias Digest = [UInt8]
