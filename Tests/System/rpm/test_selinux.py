"""The SELinux module, compiled and linked into Debian's reference policy. No kernel loads the result."""

from contextlib import closing
from pathlib import Path

import pytest
from harness import Laptop, chosen_system, desktop_disk
from pam_support import install

IMAGE = Path(__file__).parent / "images/selinux"
MODULE = Path(__file__).resolve().parents[3] / "packaging/selinux"
POLICY = "/etc/selinux/default/policy/policy.*"
FILE_CONTEXTS = "/etc/selinux/default/contexts/files/file_contexts"
SERVICE = "fingerkeyd_t"
DEVICE = "fingerkey_passkeys_t"

CALLERS = """
    user_sudo_t staff_sudo_t sysadm_sudo_t user_su_t staff_su_t sysadm_su_t local_login_t xdm_t policykit_auth_t
    passwd_t user_t staff_t sysadm_t user_wm_t vlock_t xscreensaver_t""".split()

# Each line is a target, a class and permissions.
SERVICE_NEEDS = """
    fingerkeyd_t capability dac_override dac_read_search sys_ptrace
    fingerkeyd_exec_t file entrypoint execute_no_trans
    fingerkey_var_lib_t dir add_name remove_name
    fingerkey_var_lib_t file create write lock map unlink
    fingerkey_runtime_t dir create rmdir
    fingerkey_runtime_t file create write unlink
    system_dbusd_t dbus acquire_svc send_msg
    fprintd_t dbus send_msg
    systemd_logind_t dbus send_msg
    policykit_t dbus send_msg
    fprintd_var_lib_t dir read search
    fprintd_var_lib_t file read
    shadow_t file read
    faillog_t file write
    chkpwd_exec_t file execute_no_trans
    tpm_device_t chr_file read write
    user_t file read
    local_login_t lnk_file read
    user_tmpfs_t file read
    user_home_dir_t dir read
    systemd_sessions_runtime_t dir read watch
    systemd_sessions_runtime_t file read
    systemd_logind_runtime_t file read
    init_runtime_t lnk_file read
    systemd_journal_t file read map
    devlog_t sock_file write
    init_t unix_dgram_socket sendto
    fingerkey_passkeys_t dbus send_msg
    sysfs_t file read
    usb_device_t chr_file getattr
    user_t dir read
    user_t unix_stream_socket getattr
    user_t fifo_file getattr
    user_home_t file getattr"""

DEVICE_NEEDS = """
    fingerkey_passkeys_exec_t file entrypoint
    init_t fd use
    uhid_device_t chr_file read write
    system_dbusd_t unix_stream_socket connectto
    system_dbusd_t dbus acquire_svc send_msg
    fingerkeyd_t dbus send_msg
    init_runtime_t dir search
    systemd_sessions_runtime_t dir read search watch
    systemd_sessions_runtime_t file open read
    systemd_logind_runtime_t dir read search watch
    systemd_logind_runtime_t file open read
    init_t unix_dgram_socket sendto"""

OTHERS_NEED = [
    f"init_t {SERVICE} process transition",
    f"init_t {SERVICE} process2 nnp_transition",
    f"fprintd_t {SERVICE} dbus send_msg",
    f"systemd_logind_t {SERVICE} dbus send_msg",
    f"policykit_t {SERVICE} dbus send_msg",
]


@pytest.fixture(scope="module")
def laptop():
    with closing(Laptop(desktop_disk(None, chosen_system(), IMAGE))) as booted:
        install(booted, "selinux-query")
        link_module(booted)
        yield booted


def link_module(laptop, without=None):
    """Compiles the module and links it into the laptop's policy store. `without` is a line to leave out."""
    for source in [MODULE / f"fingerkey.{suffix}" for suffix in ["te", "fc", "if"]]:
        lines = [line for line in source.read_text().splitlines() if line.strip() != without]
        laptop.write(f"/srv/module/{source.name}", "\n".join(lines) + "\n")
    compiled = laptop.run("make -C /srv/module -f /usr/share/selinux/devel/Makefile clean fingerkey.pp")
    assert "fingerkey.te:" not in compiled.err
    laptop.run("semodule --noreload --store default --priority 200 --install /srv/module/fingerkey.pp")


def denied(laptop, accesses):
    return laptop.run(f"selinux-query {POLICY}", stdin="\n".join(accesses).encode()).out.splitlines()


def accesses_of(source, needs):
    accesses = []
    for line in needs.strip().splitlines():
        target, class_name, *permissions = line.split()
        accesses += [f"{source} {target} {class_name} {permission}" for permission in permissions]
    return accesses


def needs_of_callers():
    return [access for caller in CALLERS for access in [
        f"{caller} system_dbusd_t unix_stream_socket connectto",
        f"{caller} {SERVICE} dbus send_msg",
        f"{SERVICE} {caller} dbus send_msg",
        f"{caller} fingerkey_var_lib_t dir search",
        f"{caller} fingerkey_runtime_t dir search",
    ]]


def test_every_caller_may_call_the_service_and_get_its_replies(laptop):
    assert denied(laptop, needs_of_callers()) == []


def test_the_service_may_start_and_do_its_work(laptop):
    assert denied(laptop, OTHERS_NEED + accesses_of(SERVICE, SERVICE_NEEDS)) == []


def test_the_passkey_device_may_start_and_do_its_work(laptop):
    systemd_needs = f"""
        {DEVICE} process transition
        {DEVICE} process2 nnp_transition
        uhid_device_t chr_file open read write"""
    assert denied(laptop, accesses_of("init_t", systemd_needs) + accesses_of(DEVICE, DEVICE_NEEDS)) == []


def test_the_passkey_device_opens_neither_uhid_nor_the_state_and_users_cannot_reach_it(laptop):
    accesses = [f"{domain} uhid_device_t chr_file open" for domain in [DEVICE, SERVICE, "user_t"]]
    accesses += [f"{DEVICE} fingerkey_var_lib_t file read", f"user_t {DEVICE} dbus send_msg"]
    assert denied(laptop, accesses) == accesses


def test_other_services_cannot_call_and_callers_cannot_read_the_state(laptop):
    accesses = [f"httpd_t {SERVICE} dbus send_msg", f"{SERVICE} shadow_t file write"]
    accesses += [f"{caller} fingerkey_var_lib_t file read" for caller in ["user_t", "local_login_t", "user_sudo_t"]]
    assert denied(laptop, accesses) == accesses


def test_only_our_own_domains_are_made_permissive(laptop):
    assert set(laptop.run(f"seinfo --flat --permissive -- {POLICY}").out.split()) == {SERVICE, DEVICE}


@pytest.mark.parametrize("path, label", [
    ("/usr/libexec/fingerkeyd", "fingerkeyd_exec_t"),
    ("/usr/libexec/fingerkey-passkeys", "fingerkey_passkeys_exec_t"),
    ("/var/lib/fingerkey/state.db", "fingerkey_var_lib_t"),
    ("/run/fingerkey/flooded", "fingerkey_runtime_t"),
])
def test_the_files_get_their_labels(laptop, path, label):
    assert f":{label}:" in laptop.run(f"matchpathcon -m file -f {FILE_CONTEXTS} {path}").out


@pytest.mark.parametrize("rule, lost", [
    ("allow $1 fingerkeyd_t:dbus send_msg;", f"local_login_t {SERVICE} dbus send_msg"),
    ("allow fingerkeyd_t $1:dbus send_msg;", f"{SERVICE} xdm_t dbus send_msg"),
    ("fingerkey_caller_type(policykit_auth_t)", f"policykit_auth_t {SERVICE} dbus send_msg"),
])
def test_a_missing_rule_is_noticed(rule, lost):
    with closing(Laptop(desktop_disk(None, chosen_system(), IMAGE))) as laptop:
        install(laptop, "selinux-query")
        link_module(laptop, without=rule)
        assert lost in denied(laptop, needs_of_callers())
