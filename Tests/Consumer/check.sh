#!/bin/sh
# Builds the Swift in docs/apps.md as a package of someone else's, which depends on ours by git URL and tag.
# Usage: check.sh DIRECTORY. The page's programs end up there, for the laptop tests to run.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
programs=$(realpath "$1")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

mkdir "$work/fingerkey" "$work/app"
tar -C "$root" --exclude=.build -c Package.swift Sources Tests Examples | tar -C "$work/fingerkey" -x
(
  export GIT_CONFIG_GLOBAL=/dev/null
  cd "$work/fingerkey"
  git init --quiet --initial-branch=main
  git add .
  git -c user.name=test -c user.email=test@example.org commit --quiet --message=Release
  git tag 1.0.0
)

cd "$work/app"
cp "$root/Tests/Consumer/Manifest.swift" Package.swift
mkdir -p Sources/UsesFingerKey Sources/UsesFprint Sources/UsesFingerKeyTesting Sources/Fragments
cp "$root/Tests/Consumer/App.swift" Sources/Fragments
# A block that starts with an import is a whole program. Any other becomes a method of App.
awk '
  /^```swift$/ {
    getline
    whole = $1 == "import"
    file = whole ? "Sources/Uses" $2 "/main.swift" : "Sources/Fragments/Line" NR ".swift"
    if (!whole) print "import FingerKey\nextension App { func line" NR "() async throws {" >file
  }
  /^```$/ { if (file && !whole) print "} }" >file; file = "" }
  file { print >file }
' "$root/docs/apps.md"
echo "Building the manual's Swift in a package outside the checkout"
${SWIFT:-swift} build --quiet --cache-path "$work/cache" -Xswiftc -warnings-as-errors

fail() {
  echo "An app must need the headers and library of libsystemd and no other, but $1" >&2
  exit 1
}
ours=$(find "$root/Sources/Shared/C" -name '*.h' -exec basename {} .h \;)
compiled=$(find .build/debug/ModuleCache -name '*.pcm' | sed 's|.*/||; s/-[^-]*$//' | grep -Fx "$ours" | sort -u)
[ "$compiled" = CFingerKeySystemd ] || fail "it compiled: $compiled"
for program in .build/debug/UsesFingerKey .build/debug/UsesFprint .build/debug/UsesFingerKeyTesting; do
  linked=$(readelf --dynamic "$program" | sed -n 's/.*(NEEDED).*\[\(.*\)\.so.*/\1/p' |
    grep -vE '^(libswift.*|libdispatch|libBlocksRuntime|libc|libm|libgcc_s|ld-linux.*)$' || true)
  [ "$linked" = libsystemd ] || fail "$program links: $linked"
  cp "$program" "$programs"
done
