#!/usr/bin/python3
"""Usage: selinux-query POLICY <ACCESSES

Prints the accesses that a binary policy does not allow. Each line is SOURCE TARGET CLASS PERMISSION. A rule that
depends on a boolean does not count. This uses the library behind sesearch, which would load the policy for each line.
"""

import sys
from typing import Any

import setools


def depends_on_boolean(rule: Any) -> bool:
    try:
        return rule.conditional is not None
    except setools.exception.RuleNotConditional:
        return False


def main() -> None:
    policy = setools.SELinuxPolicy(sys.argv[1])
    permissions: dict[tuple[str, str, str], set[str]] = {}
    for rule in setools.TERuleQuery(policy, ruletype=["allow"]).results():
        if not depends_on_boolean(rule):
            permissions.setdefault((str(rule.source), str(rule.target), str(rule.tclass)), set()).update(rule.perms)

    def names(type_name: str) -> list[str]:
        """A rule may name the type or any of its attributes."""
        found = policy.lookup_type(type_name)
        return [str(found), *(str(attribute) for attribute in found.attributes())]

    for line in sys.stdin.read().splitlines():
        source, target, class_name, permission = line.split()
        keys = [(first, second, class_name) for first in names(source) for second in names(target)]
        if not any(permission in permissions.get(key, ()) for key in keys):
            print(line)


if __name__ == "__main__":
    main()
