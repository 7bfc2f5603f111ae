"""What a layout is, and the pieces that several families build theirs from."""

from dataclasses import dataclass, field, fields, replace
from enum import Enum, auto

ETC = "/etc/pam.d"
VENDOR = "/usr/lib/pam.d"
TYPES = ("auth", "account", "password", "session")
FINGER_ONLY_SERVICES = ("gdm-fingerprint", "kde-fingerprint")
PASSWORD_SERVICES = ("sudo", "login", "su", "polkit-1", "sshd", "gdm-password", "kde")
DEFAULT_FAILURE_LIMIT = 3
# This is below pam_faillock's default, so a check that ignores the arguments disagrees about a lock.
FAILURE_LIMIT = 2
FAILLOCK_ARGUMENTS = f"deny={FAILURE_LIMIT} unlock_time=900"
SECOND_FACTOR = "auth required pam_u2f.so cue"


@dataclass(frozen=True)
class Features:
    """What the administrator has added to the distribution's stock files."""

    sssd: bool = False
    homed: bool = False
    krb5: bool = False
    faillock: bool = False
    factor: bool = False
    fprintd: bool = False

    @property
    def label(self) -> str:
        names = [feature.name for feature in fields(self) if getattr(self, feature.name)]
        return "-".join(names) or "stock"

    @property
    def faillock_arguments(self) -> str:
        return FAILLOCK_ARGUMENTS if self.faillock else ""


STOCK = Features()
EVERYTHING = Features(sssd=True, homed=True, faillock=True, factor=True, fprintd=True)


class Owner(Enum):
    """The tool that generates a layout's shared files."""

    NOBODY = auto()
    PAM_AUTH_UPDATE = auto()
    AUTHSELECT = auto()
    PAM_CONFIG = auto()
    NIX = auto()


@dataclass(frozen=True)
class Layout:
    distribution: str
    features: Features
    owner: Owner
    files: dict[str, str]
    """The text of each file, by its path. Only pam-auth-update's layouts keep the laptop's own PAM files as well."""
    links: dict[str, str] = field(default_factory=dict)
    command: str = "true"
    """What root runs once the files are there."""
    finger_only_services: tuple[str, ...] = FINGER_ONLY_SERVICES
    """The finger-only services that take a finger before setup."""
    always_has_faillock: bool = False

    @property
    def name(self) -> str:
        return f"{self.distribution}-{self.features.label}"

    @property
    def failure_limit(self) -> int | None:
        """How many wrong passwords lock an account. It is None without pam_faillock."""
        if self.features.faillock:
            return FAILURE_LIMIT
        return DEFAULT_FAILURE_LIMIT if self.always_has_faillock else None

    def with_files(self, files: dict[str, str]) -> "Layout":
        return replace(self, files=self.files | files)


def variants(*more: Features) -> list[Features]:
    """Stock, each addition alone, all together, and `more`: each without and with pam_fprintd."""
    alone = [Features(sssd=True), Features(homed=True), Features(faillock=True), Features(factor=True)]
    return [replace(features, fprintd=fprintd)
            for features in [STOCK, *alone, EVERYTHING, *more] for fprintd in (False, True)]


def lines(*rules: str | bool) -> str:
    """The text of a file. `condition and "rule"` leaves the rule out where the condition is false."""
    return "".join(f"{rule.rstrip()}\n" for rule in rules if isinstance(rule, str))


def including(name: str, types: tuple[str, ...] = TYPES) -> str:
    return lines(*(f"{kind} include {name}" for kind in types))


def inside(folder: str, files: dict[str, str]) -> dict[str, str]:
    return {f"{folder}/{name}": text for name, text in files.items()}


DENY_ALL = lines(*(f"{kind} required pam_deny.so" for kind in TYPES))
