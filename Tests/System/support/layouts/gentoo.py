"""Gentoo: Arch's chain of includes, with a system-auth whose jumps depend on how pambase was built."""

from dataclasses import replace

from .arch import services
from .layout import ETC, EVERYTHING, SECOND_FACTOR, STOCK, Features, Layout, Owner, including, lines, variants


def gentoo(features: Features) -> Layout:
    files = services(features) | {
        f"{ETC}/system-auth": lines(_auth_with_sssd(features) if features.sssd else _auth(features), _rest(features)),
        f"{ETC}/su": lines("auth sufficient pam_rootok.so", "auth required pam_wheel.so use_uid group=sudo",
                           including("system-auth")),
    }
    return Layout("gentoo", features, Owner.NOBODY, files, always_has_faillock=True)


def _auth(features: Features) -> str:
    return lines(
        "auth required pam_env.so",
        features.krb5 and "auth [success=ok default=1] pam_krb5.so ignore_root try_first_pass",
        features.krb5 and f"auth [default={4 if features.homed else 3}] pam_permit.so",
        f"auth requisite pam_faillock.so preauth {features.faillock_arguments}",
        features.homed and "auth [success=2 default=ignore] pam_systemd_home.so",
        "auth [success=1 new_authtok_reqd=1 ignore=ignore default=bad] pam_unix.so nullok try_first_pass",
        f"auth [default=die] pam_faillock.so authfail {features.faillock_arguments}",
        "auth optional pam_cap.so",
        features.factor and SECOND_FACTOR)


def _auth_with_sssd(features: Features) -> str:
    """Here pambase's own jumps for Kerberos and homed end in a refusal, so those two modules are `sufficient`."""
    return lines(
        "auth required pam_env.so",
        features.factor and SECOND_FACTOR,
        features.krb5 and "auth sufficient pam_krb5.so ignore_root try_first_pass",
        features.homed and "auth sufficient pam_systemd_home.so",
        "auth [default=1 ignore=ignore success=ok] pam_usertype.so isregular",
        "auth [default=3 ignore=ignore success=ok] pam_localuser.so",
        f"auth requisite pam_faillock.so preauth {features.faillock_arguments}",
        "auth sufficient pam_unix.so nullok",
        f"auth [default=die] pam_faillock.so authfail {features.faillock_arguments}",
        "auth sufficient pam_sss.so forward_pass",
        "auth optional pam_cap.so",
        "auth required pam_deny.so")


def _rest(features: Features) -> str:
    return lines(
        features.homed and "account [success=1 default=ignore] pam_systemd_home.so",
        "account required pam_unix.so",
        "account required pam_faillock.so",
        features.sssd and "account sufficient pam_localuser.so",
        features.sssd and "account [default=bad success=ok user_unknown=ignore] pam_sss.so",
        features.homed and "password [success=1 default=ignore] pam_systemd_home.so",
        f"password {'sufficient' if features.sssd else 'required'} pam_unix.so try_first_pass shadow nullok",
        features.sssd and "password sufficient pam_sss.so use_authtok",
        features.sssd and "password required pam_deny.so",
        "session required pam_unix.so")


SHORT = [gentoo(STOCK), gentoo(EVERYTHING)]
FULL = [gentoo(features) for features in variants(
    Features(krb5=True), Features(krb5=True, homed=True), replace(EVERYTHING, krb5=True))]
