"""Debian, Ubuntu and Linux Mint: the laptop's own files, with profiles for the real pam-auth-update."""

from dataclasses import replace

from .layout import (ETC, EVERYTHING, FAILLOCK_ARGUMENTS, SECOND_FACTOR, STOCK, VENDOR, Features, Layout, Owner, inside,
                     lines, variants)

PROFILES = "/usr/share/pam-configs"
UPDATE = "DEBIAN_FRONTEND=noninteractive pam-auth-update"
OR_NEXT = "[success=end default=ignore]"


def profile(name: str, priority: int, *blocks: str) -> str:
    return lines(f"Name: {name}", "Default: no", f"Priority: {priority}", *blocks)


def block(kind: str, place: str, *rules: str) -> str:
    return lines(f"{kind}-Type: {place}", f"{kind}:", *(f"\t{rule}" for rule in rules))


def debian(features: Features) -> Layout:
    return _layout("debian", features, {}, ["fprintd"] if features.fprintd else [])


def ubuntu(features: Features) -> Layout:
    return _layout("ubuntu", features, _ubuntu_profiles(), ["fprintd"] if features.fprintd else [])


def mint(features: Features) -> Layout:
    """Mint's own profile has a module that may jump over pam_fprintd."""
    profiles = _ubuntu_profiles()
    if features.fprintd:
        rules = ["[authinfo_unavail=1 default=ignore] pam_fingwit.so", f"{OR_NEXT} pam_fprintd.so max-tries=1"]
        profiles["fingwit"] = profile("Gated finger", 260, "Conflicts: fprintd", block("Auth", "Primary", *rules))
    return _layout("mint", features, profiles, [])


def edited_by_hand(features: Features) -> Layout:
    """pam-auth-update no longer writes a common-auth that has a line of the administrator's among its own."""
    layout = debian(features)
    edit = f"sed -i '/\"Primary\" block/a auth optional pam_faildelay.so delay=1' {ETC}/common-auth"
    return replace(layout, distribution="debian-edited", command=f"{layout.command} && {edit}")


def _ubuntu_profiles() -> dict[str, str]:
    return {"capability": profile("Capabilities", 0, block("Auth", "Additional", "optional pam_cap.so"))}


def _layout(distribution: str, features: Features, profiles: dict[str, str], installed: list[str]) -> Layout:
    """`installed` names the laptop's own profiles that are to be enabled too."""
    profiles = profiles | _profiles(features)
    names = " ".join([*profiles, *installed])
    files = inside(PROFILES, profiles) | _services(features)
    return Layout(distribution, features, Owner.PAM_AUTH_UPDATE, files, command=f"{UPDATE} --enable unix {names}")


def _profiles(features: Features) -> dict[str, str]:
    profiles = {}
    if features.sssd:
        profiles["sss"] = profile(
            "Directory", 128,
            block("Auth", "Primary", f"{OR_NEXT} pam_sss.so use_first_pass"),
            block("Account", "Additional", "sufficient pam_localuser.so",
                  "[default=bad success=ok user_unknown=ignore] pam_sss.so"),
            block("Password", "Primary", "sufficient pam_sss.so use_authtok"))
    if features.homed:
        blocks = [block(kind, "Primary", f"{OR_NEXT} pam_systemd_home.so") for kind in ("Auth", "Account", "Password")]
        profiles["systemd-homed"] = profile("Portable homes", 257, *blocks)
    if features.krb5:
        profiles["krb5"] = profile(
            "Kerberos", 704,
            block("Auth", "Primary", f"{OR_NEXT} pam_krb5.so minimum_uid=1000"),
            block("Account", "Additional", "required pam_krb5.so minimum_uid=1000"))
    if features.faillock:
        profiles["faillock-check"] = profile(
            "Refuse locked accounts", 1024,
            block("Auth", "Primary", f"requisite pam_faillock.so preauth {FAILLOCK_ARGUMENTS}"),
            block("Account", "Additional", "required pam_faillock.so"))
        profiles["faillock-count"] = profile(
            "Count failures", 0,
            block("Auth", "Primary", f"[default=die] pam_faillock.so authfail {FAILLOCK_ARGUMENTS}"))
    if features.factor:
        profiles["u2f"] = profile("Security key", 100, block("Auth", "Additional", "required pam_u2f.so cue"))
    return profiles


def _services(features: Features) -> dict[str, str]:
    start = lines("auth requisite pam_nologin.so", "auth required pam_succeed_if.so user != root quiet_success")
    rest = lines("@include common-account", "@include common-session")

    def password(keyring: str) -> str:
        return lines(start, "@include common-auth", f"auth optional {keyring}", rest, "@include common-password")

    def finger(keyring: str) -> str:
        return lines(
            start,
            features.faillock and f"auth requisite pam_faillock.so preauth {FAILLOCK_ARGUMENTS}",
            "auth required pam_fprintd.so",
            features.factor and SECOND_FACTOR,
            f"auth optional {keyring}",
            rest,
            "password required pam_fprintd.so")

    return {
        f"{ETC}/gdm-password": password("pam_gnome_keyring.so"),
        f"{ETC}/gdm-fingerprint": finger("pam_gnome_keyring.so"),
        f"{VENDOR}/kde": password("pam_kwallet5.so"),
        f"{VENDOR}/kde-fingerprint": finger("pam_kwallet5.so"),
    }


SHORT = [debian(STOCK), ubuntu(EVERYTHING), mint(Features(fprintd=True))]
FULL = [
    *(debian(features) for features in variants(Features(krb5=True))),
    *(build(features) for build in (ubuntu, mint) for features in variants()),
    edited_by_hand(STOCK),
    edited_by_hand(EVERYTHING),
]
