# dwz cannot read the debug information that Swift writes.
%global _find_debuginfo_dwz_opts %{nil}

%bcond_without selinux
%global selinuxtype targeted

Name:           fingerkey
Version:        0.2.0
Release:        1%{?dist}
Summary:        Fingerprint sign-in for sudo, login and apps
# The executables contain the Swift runtime.
License:        MIT AND Apache-2.0 WITH Swift-exception
Source0:        %{name}-%{version}.tar.gz

BuildRequires:  gcc-c++
BuildRequires:  gettext
BuildRequires:  make
BuildRequires:  pam-devel
BuildRequires:  pkgconfig(libadwaita-1) >= 1.2
BuildRequires:  pkgconfig(libcbor)
BuildRequires:  pkgconfig(libcrypto) >= 3
BuildRequires:  pkgconfig(libsystemd)
BuildRequires:  pkgconfig(sqlite3)
BuildRequires:  pkgconfig(tss2-esys)
BuildRequires:  swift-lang >= 6.2
Requires:       dbus
Requires:       fprintd >= 1.94
Requires:       pam
Requires:       systemd-pam
# Not Recommends: a first install of authselect replaces the PAM files.
Suggests:       authselect
# When both are removed, undoing the setup still needs authselect.
OrderWithRequires: authselect
%if %{with selinux}
Requires:       (%{name}-selinux = %{version}-%{release} if selinux-policy-%{selinuxtype})
%endif

%description
A touch or the password opens sudo, the login and the lock screen, at one
prompt. Apps get a stored token back after a touch. Misses are counted, a
changed set of fingers revokes access, and the password always works.

Installing changes no existing PAM file: "fingerkey setup" does that.

%package desktop
Summary:        Settings window and system prompt for fingerkey
Requires:       %{name}%{?_isa} = %{version}-%{release}
Requires:       adwaita-icon-theme

%description desktop
The settings window turns fingerprint sign-in on and off, adds and removes
fingers, and lists the apps that use them. The system prompt starts with the
desktop, and shows which program is asking for a touch and why.

%package passkeys
Summary:        Passkeys for web sites, with the fingerprint reader
Requires:       %{name}%{?_isa} = %{version}-%{release}
# Nothing is signed without the system prompt.
Requires:       %{name}-desktop%{?_isa} = %{version}-%{release}
Requires(post): systemd

%description passkeys
Browsers see a security key, and create or use a passkey after one touch. The
system prompt names the site, and also takes the account password.

Each user turns it on with "fingerkey passkey enable". Removing this package
erases no passkey.

%if %{with selinux}
%package selinux
Summary:        SELinux policy module for fingerkey
BuildArch:      noarch
BuildRequires:  bzip2
BuildRequires:  selinux-policy-devel
Requires:       selinux-policy-%{selinuxtype}
Requires(post): selinux-policy-%{selinuxtype}
%{?selinux_requires}

%description selinux
This module lets sudo, login, the greeters and users' programs call the
fingerkey service. It has not run in enforcing mode, so the domains of the
service and of the passkey device are permissive.
%endif

%prep
%setup -q

%build
make
%if %{with selinux}
make -C packaging/selinux -f %{_datadir}/selinux/devel/Makefile fingerkey.pp
bzip2 -9 packaging/selinux/fingerkey.pp
%endif

%install
make install DESTDIR=%{buildroot} PREFIX=%{_prefix} LIBEXECDIR=%{_libexecdir} PAMDIR=%{_libdir}/security
%find_lang fingerkey
# rpm strips and scans for dependencies only what is executable.
chmod 755 %{buildroot}%{_libdir}/security/pam_fingerkey.so
# rpm gives this folder its SELinux label, which it would not get from "fingerkey setup".
install -d -m 700 %{buildroot}/var/lib/fingerkey
%if %{with selinux}
install -D -m 644 -t %{buildroot}%{_datadir}/selinux/packages/%{selinuxtype} packaging/selinux/fingerkey.pp.bz2
install -D -m 644 -t %{buildroot}%{_datadir}/selinux/devel/include/distributed packaging/selinux/fingerkey.if
%endif

%preun
if [ "$1" = 0 ]; then
  # PAM passes over a missing module, so a failure here locks nobody out and need not block the removal.
  if ! fingerkey setup --undo --yes; then
    echo "Could not undo 'fingerkey setup'. The password still works. Fix the fault above, then install fingerkey" >&2
    echo "again and remove it." >&2
  fi
  systemctl stop fingerkeyd.service || :
fi

%postun
if [ "$1" != 0 ] && [ -d /run/systemd/system ]; then
  systemctl daemon-reload && systemctl try-restart fingerkeyd.service || :
fi

%triggerpostun -- authselect-libs
# Our profile has copies of files from one of authselect's, so an upgrade of those must reach it.
# Unlike triggerin, this trigger does not run when fingerkey itself is installed.
if [ "$2" != 0 ]; then
  case "$(authselect current --raw 2>/dev/null)" in
  custom/fingerkey | "custom/fingerkey "*)
    fingerkey setup --yes || echo "Could not refresh the authselect profile. Run 'fingerkey setup' as root." >&2
    ;;
  esac
fi

%post passkeys
systemd-sysusers fingerkey-passkeys.conf || :
# The bus may have read our policy before its user existed, and dropped that user's rule.
if [ -d /run/systemd/system ]; then
  busctl call org.freedesktop.DBus /org/freedesktop/DBus org.freedesktop.DBus ReloadConfig || :
fi

%preun passkeys
if [ "$1" = 0 ] && [ -d /run/systemd/system ]; then
  systemctl stop fingerkey-passkeys.service || :
fi

%postun passkeys
if [ "$1" != 0 ] && [ -d /run/systemd/system ]; then
  systemctl daemon-reload && systemctl try-restart fingerkey-passkeys.service || :
fi

%if %{with selinux}
%pre selinux
%selinux_relabel_pre -s %{selinuxtype}

%post selinux
%selinux_modules_install -s %{selinuxtype} %{_datadir}/selinux/packages/%{selinuxtype}/fingerkey.pp.bz2

%posttrans selinux
%selinux_relabel_post -s %{selinuxtype}
# A service that is already running is not yet in its domain.
systemctl try-restart fingerkeyd.service 2>/dev/null || :
systemctl try-restart fingerkey-passkeys.service 2>/dev/null || :

%postun selinux
if [ "$1" = 0 ]; then
  # Their domains are about to disappear. The next request starts the service again, but not the passkey device.
  systemctl stop fingerkey-passkeys.service 2>/dev/null || :
  systemctl stop fingerkeyd.service 2>/dev/null || :
  %selinux_relabel_pre -s %{selinuxtype}
  %selinux_modules_uninstall -s %{selinuxtype} fingerkey
  %selinux_relabel_post -s %{selinuxtype}
  systemctl start fingerkey-passkeys.service 2>/dev/null || :
fi
%endif

%files -f fingerkey.lang
%license LICENSE
%doc %{_datadir}/doc/fingerkey
%config(noreplace) /etc/pam.d/fingerkey
%{_bindir}/fingerkey
%{_bindir}/*-fingerkey
%{_libexecdir}/fingerkeyd
%{_libexecdir}/fingerkey-ssh-*
%{_libdir}/security/pam_fingerkey.so
%{_prefix}/lib/systemd/system/fingerkeyd.service
%{_prefix}/lib/systemd/user/fingerkey-ssh-agent.*
%{_datadir}/fingerkey
%{_datadir}/dbus-1/*/org.fingerkey.Service1.*
%{_datadir}/bash-completion/completions/fingerkey
%{_datadir}/fish/vendor_completions.d/fingerkey.fish
%{_datadir}/zsh/site-functions/_fingerkey
%{_mandir}/man1/*fingerkey.1*
%{_mandir}/man5/fingerkey.conf.5*
%{_mandir}/man8/fingerkeyd.8*
%{_mandir}/man8/fingerkey-ssh-agent.8*
%{_mandir}/man8/pam_fingerkey.8*
%dir %attr(700,root,root) /var/lib/fingerkey

%files desktop
%config(noreplace) /etc/xdg/autostart/org.fingerkey.Prompt.desktop
%{_bindir}/fingerkey-*
%{_datadir}/applications/org.fingerkey.Settings.desktop
%{_datadir}/icons/hicolor/*/apps/org.fingerkey.*
%{_datadir}/metainfo/org.fingerkey.Settings.metainfo.xml
%{_mandir}/man1/fingerkey-*.1*

%files passkeys
%{_libexecdir}/fingerkey-passkeys
%{_prefix}/lib/systemd/system/fingerkey-passkeys.service
%{_prefix}/lib/systemd/system/multi-user.target.wants/fingerkey-passkeys.service
%{_prefix}/lib/sysusers.d/fingerkey-passkeys.conf
%{_datadir}/dbus-1/*/org.fingerkey.Passkeys1.*
%{_mandir}/man8/fingerkey-passkeys.8*

%if %{with selinux}
%files selinux
%license LICENSE
%{_datadir}/selinux/packages/%{selinuxtype}/fingerkey.pp.bz2
%{_datadir}/selinux/devel/include/distributed/fingerkey.if
%ghost %verify(not md5 size mode mtime) /var/lib/selinux/%{selinuxtype}/active/modules/200/fingerkey
%endif

%changelog
* Thu Dec 31 2026 The fingerkey project <maintainers@fingerkey.invalid> - 0.2.0-1
- New release. See docs/release-notes.md.
- Add the packages fingerkey-passkeys and fingerkey-selinux.
- The database is migrated, and 0.1.0 cannot open it afterwards.

* Fri Dec 25 2026 The fingerkey project <maintainers@fingerkey.invalid> - 0.1.0-1
- First release.
