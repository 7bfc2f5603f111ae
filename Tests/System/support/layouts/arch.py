"""Arch Linux: a chain of includes down to system-auth, with jumps and pam_faillock. No tool owns the files."""

from .layout import (DENY_ALL, ETC, EVERYTHING, SECOND_FACTOR, STOCK, VENDOR, Features, Layout, Owner, including,
                     inside, lines, variants)


def arch(features: Features) -> Layout:
    files = services(features) | {f"{ETC}/system-auth": _system_auth(features)}
    return Layout("arch", features, Owner.NOBODY, files, always_has_faillock=True)


def _system_auth(features: Features) -> str:
    return lines(
        f"auth required pam_faillock.so preauth {features.faillock_arguments}",
        f"-auth [success={3 if features.sssd else 2} default=ignore] pam_systemd_home.so",
        features.sssd and "auth [success=2 default=ignore] pam_sss.so forward_pass",
        "auth [success=1 default=bad] pam_unix.so try_first_pass nullok",
        f"auth [default=die] pam_faillock.so authfail {features.faillock_arguments}",
        "auth optional pam_permit.so",
        features.factor and SECOND_FACTOR,
        "auth required pam_env.so",
        f"auth required pam_faillock.so authsucc {features.faillock_arguments}",
        "-account [success=1 default=ignore] pam_systemd_home.so",
        "account required pam_unix.so",
        "account optional pam_permit.so",
        "-password [success=1 default=ignore] pam_systemd_home.so",
        "password required pam_unix.so try_first_pass nullok shadow",
        "password optional pam_permit.so",
        "session required pam_unix.so")


def services(features: Features) -> dict[str, str]:
    """Everything but system-auth. Users add pam_fprintd by hand, at the top of the files where they want it."""
    by_hand = features.fprintd and "auth sufficient pam_fprintd.so"
    keyring = "auth optional pam_gnome_keyring.so"

    def finger(rule: str, *after: str) -> str:
        return lines(
            "auth required pam_shells.so",
            "auth requisite pam_nologin.so",
            f"auth requisite pam_faillock.so preauth {features.faillock_arguments}",
            rule,
            features.factor and SECOND_FACTOR,
            "auth optional pam_permit.so",
            "auth required pam_env.so",
            *after,
            "password required pam_deny.so",
            including("system-local-login", ("account", "session")))

    own = {
        "system-login": lines("auth required pam_shells.so", "auth requisite pam_nologin.so", including("system-auth")),
        "system-local-login": lines(by_hand, including("system-login")),
        "system-remote-login": including("system-login"),
        "sudo": lines(by_hand, including("system-auth", ("auth", "account", "session"))),
        "login": lines("auth requisite pam_nologin.so", including("system-local-login")),
        "su": lines("auth sufficient pam_rootok.so", including("system-auth")),
        "passwd": including("system-auth"),
        "sshd": including("system-remote-login"),
        "gdm-password": lines(including("system-local-login"), keyring),
        "gdm-fingerprint": finger("auth required pam_fprintd.so", "auth [success=ok default=1] pam_gdm.so", keyring),
        "other": DENY_ALL,
    }
    packaged = {
        "polkit-1": including("system-auth"),
        "kde": including("system-local-login"),
        "kde-fingerprint": finger("-auth required pam_fprintd.so"),
    }
    return inside(ETC, own) | inside(VENDOR, packaged)


SHORT = [arch(STOCK), arch(EVERYTHING)]
FULL = [arch(features) for features in variants()]
