#!/bin/sh
# Builds an app's package that depends on ours by git URL and tag. Manifest.swift says what is in it.
# Usage: check.sh DIRECTORY. The programs of docs/apps.md are copied there, for the laptop tests to run.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
programs=$(realpath "$1")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

mkdir "$work/fingerkey" "$work/app"
tar -C "$root" --exclude=.build -c Package.swift Sources Tests Examples scripts | tar -C "$work/fingerkey" -x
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
cp -R "$root/Tests/Consumer/Sources" .

for name in Service Policy CLI Vault Machine Daemon PolicyTests; do
  mkdir "Sources/$name"
  printf 'import %s\n' CSQLite CSystemd FingerKeyTesting >"Sources/$name/Imports.swift"
done
for name in CSQLite CSystemd; do
  mkdir "Sources/$name"
  echo "int ${name}_version(void);" >"Sources/$name/$name.h"
  echo "module $name { header \"$name.h\" }" >"Sources/$name/module.modulemap"
done

mkdir Sources/UsesFingerKey Sources/UsesFprint Sources/UsesFingerKeyTesting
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
echo "Building an app's package outside the checkout"
${SWIFT:-swift} build --quiet --cache-path "$work/cache" -Xswiftc -warnings-as-errors

fail() {
  echo "An app must need the headers and library of libsystemd and no other, but $1" >&2
  exit 1
}
# CFingerKeyLocale names only headers of the C library, which every Swift program needs.
ours=$(find "$root/Sources/Shared/C" -name '*.h' ! -name CFingerKeyLocale.h -exec basename {} .h \;)
compiled=$(find .build/debug/ModuleCache -name '*.pcm' | sed 's|.*/||; s/-[^-]*$//' | grep -Fx "$ours" | sort -u)
[ "$compiled" = CFingerKeySystemd ] || fail "it compiled: $compiled"
for program in .build/debug/UsesFingerKey .build/debug/UsesFprint .build/debug/UsesFingerKeyTesting; do
  linked=$(readelf --dynamic "$program" | sed -n 's/.*(NEEDED).*\[\(.*\)\.so.*/\1/p' |
    grep -vE '^(libswift.*|libdispatch|libBlocksRuntime|libc|libm|libgcc_s|ld-linux.*)$' || true)
  [ "$linked" = libsystemd ] || fail "$program links: $linked"
  cp "$program" "$programs"
done
