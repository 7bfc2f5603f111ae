"""Fedora: with the real authselect and its own profiles, or with plain files of the same shape and no tool."""

from dataclasses import replace

from .layout import (DENY_ALL, ETC, EVERYTHING, FAILURE_LIMIT, FINGER_ONLY_SERVICES, SECOND_FACTOR, STOCK, VENDOR,
                     Features, Layout, Owner, including, inside, lines, variants)

IF_REGULAR_USER = "auth [default=1 ignore=ignore success=ok] pam_usertype.so isregular"


def with_authselect(features: Features) -> Layout:
    # In authselect 1.8, the sssd profile jumps over pam_systemd_home for every user who is not in /etc/passwd.
    if features.sssd:
        features = replace(features, homed=False)
    wanted = {
        "with-systemd-homed": features.homed,
        "with-faillock": features.faillock,
        "with-pam-u2f-2fa": features.factor,
        "with-fingerprint": features.fprintd,
    }
    options = " ".join(option for option, is_on in wanted.items() if is_on)
    command = f"authselect select {'sssd' if features.sssd else 'local'} {options} --force --nobackup"
    files = _services() | {"/etc/security/faillock.conf": lines(features.faillock and f"deny = {FAILURE_LIMIT}")}
    return Layout("authselect", features, Owner.AUTHSELECT, files, command=command,
                  finger_only_services=_finger_only_services(features))


def plain(features: Features) -> Layout:
    shared = {
        "system-auth": _password_stack(features, with_finger=features.fprintd),
        "password-auth": _password_stack(features, with_finger=False),
        "fingerprint-auth": _finger_stack(features),
        "postlogin": lines("session optional pam_umask.so silent"),
    }
    return Layout("fedora", features, Owner.NOBODY, _services() | inside(ETC, shared),
                  finger_only_services=_finger_only_services(features))


def _finger_only_services(features: Features) -> tuple[str, ...]:
    return FINGER_ONLY_SERVICES if features.fprintd else ()


def _password_stack(features: Features, with_finger: bool) -> str:
    return lines(
        "auth required pam_env.so",
        "auth required pam_faildelay.so delay=2000000",
        features.faillock and f"auth required pam_faillock.so preauth silent {features.faillock_arguments}",
        with_finger and "auth sufficient pam_fprintd.so",
        features.factor and SECOND_FACTOR,
        features.sssd and IF_REGULAR_USER,
        features.sssd and "auth [default=1 ignore=ignore success=ok] pam_localuser.so",
        "auth sufficient pam_unix.so nullok",
        features.homed and "auth sufficient pam_systemd_home.so",
        features.sssd and IF_REGULAR_USER,
        features.sssd and "auth sufficient pam_sss.so forward_pass",
        features.faillock and f"auth required pam_faillock.so authfail {features.faillock_arguments}",
        "auth required pam_deny.so",
        _account(features),
        features.homed and "password sufficient pam_systemd_home.so",
        "password sufficient pam_unix.so yescrypt shadow nullok",
        features.sssd and "password sufficient pam_sss.so use_authtok",
        "password required pam_deny.so",
        "session required pam_unix.so")


def _finger_stack(features: Features) -> str:
    if not features.fprintd:
        return lines("auth required pam_debug.so auth=authinfo_unavail")
    return lines(
        "auth required pam_env.so",
        features.faillock and f"auth required pam_faillock.so preauth silent {features.faillock_arguments}",
        features.factor and SECOND_FACTOR,
        "auth [success=done default=bad] pam_fprintd.so",
        features.faillock and f"auth required pam_faillock.so authfail {features.faillock_arguments}",
        "auth required pam_deny.so",
        _account(features),
        "password required pam_deny.so",
        "session required pam_unix.so")


def _account(features: Features) -> str:
    return lines(
        features.faillock and "account required pam_faillock.so",
        features.homed and "account sufficient pam_systemd_home.so",
        "account required pam_unix.so",
        features.sssd and "account sufficient pam_localuser.so",
        features.sssd and "account [default=bad success=ok user_unknown=ignore] pam_sss.so",
        "account required pam_permit.so")


def _services() -> dict[str, str]:
    selinux_guest = "auth [success=done ignore=ignore default=bad] pam_selinux_permit.so"

    def around(shared: str, first: str | bool = False, keyring: str | bool = False) -> str:
        return lines(
            first,
            f"auth substack {shared}",
            keyring,
            "auth include postlogin",
            "account required pam_nologin.so",
            f"account include {shared}",
            f"password substack {shared}",
            f"session include {shared}",
            "session include postlogin")

    services = {
        "sudo": including("system-auth"),
        "sudo-i": including("sudo"),
        "login": around("system-auth"),
        "su": around("system-auth", first="auth sufficient pam_rootok.so"),
        "passwd": lines("password substack system-auth", "password substack postlogin"),
        "sshd": around("password-auth"),
        "gdm-password": around("password-auth", selinux_guest, "auth optional pam_gnome_keyring.so"),
        "gdm-fingerprint": around("fingerprint-auth"),
        "kde": around("password-auth", selinux_guest),
        "kde-fingerprint": around("fingerprint-auth"),
        "other": DENY_ALL,
    }
    return inside(ETC, services) | {f"{VENDOR}/polkit-1": including("system-auth")}


SHORT = [build(features) for build in (plain, with_authselect) for features in (STOCK, EVERYTHING)]
FULL = [build(features) for build in (plain, with_authselect) for features in variants()]
