"""NixOS: each service has a whole stack of its own, which is a link through /etc/static into the store."""

from .layout import (DENY_ALL, ETC, EVERYTHING, FAILLOCK_ARGUMENTS, FINGER_ONLY_SERVICES, PASSWORD_SERVICES, STOCK,
                     Features, Layout, Owner, lines, variants)

STORE = "/nix/store"
MODULES = f"{STORE}/0000-modules/lib/security"
"""NixOS names each module by its full path. This one is a link to the laptop's modules."""


def nixos(features: Features) -> Layout:
    stacks = {name: _password_stack(features, name) for name in (*PASSWORD_SERVICES, "passwd")}
    stacks["other"] = DENY_ALL
    finger_only = FINGER_ONLY_SERVICES if features.fprintd else ()
    stacks |= {name: _finger_stack(features) for name in finger_only}

    links = {"/etc/static": f"{STORE}/0000-etc/etc"}
    for name in stacks:
        links[f"{ETC}/{name}"] = f"/etc/static/pam.d/{name}"
        links[f"{STORE}/0000-etc/etc/pam.d/{name}"] = f"{STORE}/0000-{name}.pam"
    files = {f"{STORE}/0000-{name}.pam": text.replace(" pam_", f" {MODULES}/pam_") for name, text in stacks.items()}
    command = f"mkdir -p $(dirname {MODULES}) && ln -s /usr/lib/*/security {MODULES} && chmod 444 {STORE}/*.pam"
    return Layout("nixos", features, Owner.NIX, files, links, command, finger_only)


def _checks(features: Features) -> str:
    return lines(
        features.faillock and f"auth required pam_faillock.so preauth {FAILLOCK_ARGUMENTS} # lock (order 10100)",
        features.factor and "auth required pam_u2f.so cue # key (order 10900)")


def _password_stack(features: Features, service: str) -> str:
    with_finger = features.fprintd and service not in ("gdm-password", "kde")
    return lines(
        "account required pam_unix.so # unix (order 10900)",
        service == "su" and "auth sufficient pam_rootok.so # root (order 10000)",
        _checks(features),
        with_finger and "auth sufficient pam_fprintd.so # finger (order 11300)",
        features.homed and "auth sufficient pam_systemd_home.so # home (order 11400)",
        "auth sufficient pam_unix.so likeauth try_first_pass # unix (order 11600)",
        features.sssd and "auth sufficient pam_sss.so use_first_pass # directory (order 11900)",
        features.faillock and f"auth required pam_faillock.so authfail {FAILLOCK_ARGUMENTS} # count (order 12300)",
        "auth required pam_deny.so # deny (order 12400)",
        "password sufficient pam_unix.so nullok yescrypt # unix (order 10200)",
        "session required pam_unix.so # unix (order 10200)")


def _finger_stack(features: Features) -> str:
    return lines(
        "auth requisite pam_nologin.so",
        _checks(features),
        "auth required pam_fprintd.so",
        "account include login",
        "password required pam_deny.so",
        "session include login")


SHORT = [nixos(STOCK), nixos(EVERYTHING)]
FULL = [nixos(features) for features in variants()]
