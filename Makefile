# `make help` lists the targets.

# Each folder has GNU's name, and one in capitals that wins over it.
prefix = /usr
PREFIX ?= $(prefix)
exec_prefix = $(PREFIX)
bindir = $(exec_prefix)/bin
BINDIR ?= $(bindir)
libexecdir = $(exec_prefix)/libexec
LIBEXECDIR ?= $(libexecdir)
datarootdir = $(PREFIX)/share
datadir = $(datarootdir)
SHAREDIR ?= $(datadir)
mandir = $(SHAREDIR)/man
MANDIR ?= $(mandir)
docdir = $(SHAREDIR)/doc/fingerkey
DOCDIR ?= $(docdir)
UNITDIR ?= $(PREFIX)/lib/systemd/system
USERUNITDIR ?= $(PREFIX)/lib/systemd/user
SYSUSERSDIR ?= $(PREFIX)/lib/sysusers.d
ZSHDIR ?= $(SHAREDIR)/zsh/site-functions
# PAM and the desktop do not look under the prefix, so these two do not follow it.
libdir = $(shell $(PKG_CONFIG) --variable=libdir pam)
PAMDIR ?= $(libdir)/security
sysconfdir = /etc
SYSCONFDIR ?= $(sysconfdir)
AUTOSTARTDIR := $(SYSCONFDIR)/xdg/autostart
# The system bus, `fingerkey setup` and the PAM module look in fixed places.
LOCALEDIR := /usr/share/locale
DBUSDIR := /usr/share/dbus-1
SETUPDIR := /usr/share/fingerkey

INSTALL ?= install
INSTALL_PROGRAM ?= $(INSTALL)
INSTALL_DATA ?= $(INSTALL) -m 644
PKG_CONFIG ?= pkg-config
MSGFMT ?= msgfmt
LANGUAGES := $(shell cat po/LINGUAS)

SWIFT ?= swift
# No C is compiled. Swift's own clang reads the C headers, and would refuse the options that only GCC has.
C_FLAGS = $(CPPFLAGS) $(filter -D% -U% -I%,$(subst -D ,-D,$(subst -U ,-U,$(subst -I ,-I,$(CFLAGS)))))
# With _FORTIFY_SOURCE, glibc declares `read` and others twice, and Swift cannot choose between the two.
HEADER_FLAGS = $(foreach flag,$(C_FLAGS),$(if $(findstring _FORTIFY_SOURCE,$(flag)),,$(flag)))
PREFIX_MAPS = $(patsubst -ffile-prefix-map=%,%,$(filter -ffile-prefix-map=%,$(CFLAGS)))
# SwiftPM reads pkg-config's files itself, so it is told where the chosen pkg-config looks.
PKG_CONFIG_FOLDERS = $(subst :, ,$(PKG_CONFIG_PATH) $(shell $(PKG_CONFIG) --variable=pc_path pkg-config))
PACKAGER_FLAGS = $(addprefix -Xcc ,$(HEADER_FLAGS)) \
  $(addprefix -Xswiftc -file-prefix-map -Xswiftc ,$(PREFIX_MAPS)) \
  $(addprefix -Xswiftc -Xclang-linker -Xswiftc ,$(filter-out -specs=%,$(LDFLAGS))) \
  $(if $(filter-out pkg-config,$(PKG_CONFIG)),$(addprefix --pkg-config-path ,$(PKG_CONFIG_FOLDERS))) \
  $(SWIFTFLAGS)
# A cached build plan would not see a library that was installed after it was made.
BUILD = $(strip $(SWIFT) build --disable-build-manifest-caching $(PACKAGER_FLAGS))
SCRATCH ?= .build
CONFIGURATION ?= release
PRODUCTS := fingerkey fingerkeyd pam_fingerkey
DESKTOP_PROGRAMS := fingerkey-settings fingerkey-prompt
# With DESKTOP=no, `make` and `make install` leave those two out and need no GTK.
DESKTOP ?= yes
WITH_DESKTOP := $(filter-out no,$(DESKTOP))
# With PASSKEYS=no, they leave out the passkey device and need no libcbor.
PASSKEYS ?= yes
WITH_PASSKEYS := $(filter-out no,$(PASSKEYS))
FLAGS_release := --disable-local-rpath -Xswiftc -no-toolchain-stdlib-rpath -Xlinker -zrelro -Xlinker -znow
# Packed relocations save the service half a megabyte of memory. They need glibc 2.36.
ifneq ($(shell grep -ls GLIBC_ABI_DT_RELR "$$($(CC) -print-file-name=libc.so.6 2>/dev/null)"),)
FLAGS_release += -Xlinker -zpack-relative-relocs
endif
BUILT := $(SCRATCH)/$(CONFIGURATION)
STAMPS := $(BUILT).stamp $(BUILT)-desktop.stamp $(BUILT)-passkeys.stamp

VERSION := $(shell sed -n 's/.*fingerKeyVersion.*"\(.*\)"/\1/p' Sources/Shared/Core/Version.swift)
ARCHITECTURE := $(shell dpkg --print-architecture 2>/dev/null)
DEB_VERSION := $(shell sed -n '1s/.*(\(.*\)).*/\1/p' packaging/debian/changelog)
DEB := dist/fingerkey_$(DEB_VERSION)_$(ARCHITECTURE).deb
SID_DEB := $(SCRATCH)/source-package/$(notdir $(DEB))
DEB_SOURCES := Makefile Package.swift LICENSE Sources dbus-policy packaging po scripts $(wildcard README.md) SECURITY.md docs
ARCHIVE := dist/fingerkey-$(VERSION).tar.gz
ARCHIVE_SOURCES := $(DEB_SOURCES) CONTRIBUTING.md Examples Tests .ci .gitignore .swift-format
STAGE := $(SCRATCH)/stage
EXAMPLES := Examples/.build

# The last release, which the upgrade tests start from.
RELEASED_COMMIT := $(shell cat Tests/Released/commit 2>/dev/null)
RELEASED_TREE := $(SCRATCH)/released-$(RELEASED_COMMIT)
RELEASED_DEB := $(RELEASED_TREE)/dist/fingerkey_0.1.0_$(ARCHITECTURE).deb
# `make --dry-run` runs every line that names $(MAKE). It only prints a line that uses this name.
UNMARKED_MAKE := $(MAKE)

NEED := scripts/need-packages
SWIFT_PACKAGES := git libcurl4 libedit2 libncurses6 libxml2 libz3-4
TOOLCHAIN_PACKAGES := $(SWIFT_PACKAGES) build-essential pkg-config
BUILD_PACKAGES := $(TOOLCHAIN_PACKAGES) gettext libpam0g-dev libsqlite3-dev libssl-dev libsystemd-dev libtss2-dev
DESKTOP_PACKAGES := $(BUILD_PACKAGES) libadwaita-1-dev
PASSKEYS_PACKAGES := $(BUILD_PACKAGES) libcbor-dev
TEST_PACKAGES := $(sort $(DESKTOP_PACKAGES) $(PASSKEYS_PACKAGES)) dbus-daemon fprintd libdbus-1-dev polkitd swtpm
LAPTOP_PACKAGES := build-essential debootstrap libglib2.0-dev gettext python3-pexpect python3-polib python3-pytest python3-pytest-xdist \
  systemd-container
KERNEL_PACKAGES := e2fsprogs openssh-client qemu-system-x86 swtpm
PACKAGING_PACKAGES := lintian rpm
LINT_PACKAGES := appstream desktop-file-utils flake8 mandoc mypy python3-cryptography python3-jwt python3-pytest shellcheck

# Debian's own Python, since another one on the PATH would not see Debian's modules.
PYTHON := /usr/bin/python3 -B
AS_ROOT := $(if $(filter 0,$(shell id -u)),,sudo)
# What the laptop runs: 12, 13 or sid, then perhaps /dbus-broker. The default is this machine's release with dbus-daemon.
SYSTEM ?=
LAPTOP_PYTHON = $(AS_ROOT) env FINGERKEY_SYSTEM=$(SYSTEM) PYTHONPATH=Tests/System:Tests/System/support $(PYTHON)
PYTEST = $(LAPTOP_PYTHON) -m pytest Tests/System
JOBS ?= 3
CORE_PATH := -k "test_core_path or test_the_laptop_runs or authselect"
# What is built on one release runs there and on the later ones.
RELEASES ?= $(shell . /etc/os-release; case $$VERSION_ID in (12) echo 12 13 sid;; (13) echo 13 sid;; (*) echo sid;; esac)

.PHONY: dist rpm generate
.PHONY: build help install install-desktop uninstall deb demo laptop test swift-test laptop-test examples stage lint clean
.PHONY: bench fuzz stress test-desktops test-distros test-rpm test-package test-guards test-upgrade released-fixtures
.PHONY: install-passkeys test-kernel test-layouts test-source-package
.NOTPARALLEL:

build: $(BUILT).stamp $(if $(WITH_DESKTOP),$(BUILT)-desktop.stamp) ## Build everything; DESKTOP=no needs no GTK, PASSKEYS=no no libcbor
build: $(if $(WITH_PASSKEYS),$(BUILT)-passkeys.stamp)

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-20s %s\n", $$1, $$2 }' Makefile

# A packager's targets install no package: they name those that are missing. What Swift needs is left to its installer.
NEED_TO_BUILD = $(NEED) $(BUILD_PACKAGES)
build install install-desktop install-passkeys: NEED_TO_BUILD = \
  $(NEED) --check $(filter-out $(SWIFT_PACKAGES),$(BUILD_PACKAGES))

# The stamp lets `sudo make install` follow `make` without a Swift toolchain on root's PATH.
$(BUILT)-desktop.stamp: PRODUCTS := fingerkey-desktop
$(BUILT)-desktop.stamp: BUILD_PACKAGES := $(DESKTOP_PACKAGES)
$(BUILT)-passkeys.stamp: PRODUCTS := fingerkey-passkeys
$(BUILT)-passkeys.stamp: BUILD_PACKAGES := $(PASSKEYS_PACKAGES)
$(STAMPS): Package.swift $(shell find Sources)
	@$(NEED_TO_BUILD)
	@set -e; for product in $(PRODUCTS); do \
	  echo "Building $$product ($(CONFIGURATION))"; \
	  $(BUILD) --scratch-path $(SCRATCH) -c $(CONFIGURATION) $(FLAGS_$(CONFIGURATION)) --product $$product; \
	done
	@touch $@

OPTIONAL_INSTALLS := $(if $(WITH_DESKTOP),install-desktop) $(if $(WITH_PASSKEYS),install-passkeys)
install: build $(OPTIONAL_INSTALLS) ## Install; docs/packaging.md lists the variables, such as DESTDIR and PREFIX
	$(INSTALL_PROGRAM) -D $(BUILT)/fingerkey "$(DESTDIR)$(BINDIR)/fingerkey"
	$(INSTALL_PROGRAM) -D $(BUILT)/fingerkeyd "$(DESTDIR)$(LIBEXECDIR)/fingerkeyd"
	ln -sf fingerkey "$(DESTDIR)$(BINDIR)/ssh-keygen-fingerkey"
	ln -sf fingerkey "$(DESTDIR)$(BINDIR)/git-credential-fingerkey"
	ln -sf fingerkey "$(DESTDIR)$(BINDIR)/pinentry-fingerkey"
	ln -sfr "$(DESTDIR)$(BINDIR)/fingerkey" "$(DESTDIR)$(LIBEXECDIR)/fingerkey-ssh-agent"
	$(INSTALL_DATA) -D $(BUILT)/libpam_fingerkey.so "$(DESTDIR)$(PAMDIR)/pam_fingerkey.so"
	$(INSTALL_DATA) -D -t "$(DESTDIR)/etc/pam.d" packaging/pam/fingerkey
	$(INSTALL_DATA) -D -t "$(DESTDIR)$(SETUPDIR)/pam-configs" packaging/pam-configs/*
	$(INSTALL_DATA) -D -t "$(DESTDIR)$(DBUSDIR)/system.d" dbus-policy/org.fingerkey.Service1.conf
	$(INSTALL_DATA) -D -t "$(DESTDIR)$(DBUSDIR)/system-services" dbus-policy/org.fingerkey.Service1.service
	$(INSTALL_DATA) -D -t "$(DESTDIR)$(DBUSDIR)/interfaces" dbus-policy/org.fingerkey.Service1.xml
	$(INSTALL_DATA) -D -t "$(DESTDIR)$(UNITDIR)" packaging/systemd/fingerkeyd.service
	$(INSTALL_DATA) -D -t "$(DESTDIR)$(USERUNITDIR)" packaging/systemd/fingerkey-ssh-agent.*
	$(INSTALL_DATA) -D -t "$(DESTDIR)$(MANDIR)/man1" packaging/man/*fingerkey.1
	$(INSTALL_DATA) -D -t "$(DESTDIR)$(MANDIR)/man5" packaging/man/*.5
	$(INSTALL_DATA) -D -t "$(DESTDIR)$(MANDIR)/man8" $(filter-out %-passkeys.8,$(wildcard packaging/man/*.8))
	sed -i 's|/usr/libexec/|$(LIBEXECDIR)/|' "$(DESTDIR)$(UNITDIR)/fingerkeyd.service" "$(DESTDIR)$(MANDIR)/man8/fingerkeyd.8" \
	  "$(DESTDIR)$(USERUNITDIR)/fingerkey-ssh-agent.service" "$(DESTDIR)$(MANDIR)/man8/fingerkey-ssh-agent.8"
	sed -i 's|/usr/share/doc/fingerkey|$(DOCDIR)|' "$(DESTDIR)$(MANDIR)/man1/fingerkey.1"
	$(INSTALL_DATA) -D -t "$(DESTDIR)$(DOCDIR)" README.md SECURITY.md
	find docs -type f -exec $(INSTALL_DATA) -D {} "$(DESTDIR)$(DOCDIR)/{}" \;
	$(INSTALL_DATA) -D packaging/completions/fingerkey.bash "$(DESTDIR)$(SHAREDIR)/bash-completion/completions/fingerkey"
	$(INSTALL_DATA) -D packaging/completions/fingerkey.zsh "$(DESTDIR)$(ZSHDIR)/_fingerkey"
	$(INSTALL_DATA) -D -t "$(DESTDIR)$(SHAREDIR)/fish/vendor_completions.d" packaging/completions/fingerkey.fish
	set -e; for language in $(LANGUAGES); do \
	  file="$(DESTDIR)$(LOCALEDIR)/$$language/LC_MESSAGES/fingerkey.mo"; \
	  $(INSTALL_DATA) -D /dev/null "$$file"; \
	  $(MSGFMT) --check -o "$$file" po/$$language.po; \
	done

# Adds the translations to an installed desktop file, which keeps its mode. It takes a format, a folder and a name.
translate = $(MSGFMT) $1 -d po --template=packaging/desktop/$3 -o "$(DESTDIR)$2/$3"

# The link is a hard one, because the prompt and the audit trail name a program by the path of its executable.
install-desktop: $(BUILT)-desktop.stamp
	$(INSTALL_PROGRAM) -D $(BUILT)/fingerkey-desktop "$(DESTDIR)$(BINDIR)/fingerkey-settings"
	ln -f "$(DESTDIR)$(BINDIR)/fingerkey-settings" "$(DESTDIR)$(BINDIR)/fingerkey-prompt"
	$(INSTALL_DATA) -D -t "$(DESTDIR)$(AUTOSTARTDIR)" packaging/desktop/org.fingerkey.Prompt.desktop
	$(INSTALL_DATA) -D -t "$(DESTDIR)$(SHAREDIR)/applications" packaging/desktop/org.fingerkey.Settings.desktop
	$(INSTALL_DATA) -D -t "$(DESTDIR)$(SHAREDIR)/metainfo" packaging/desktop/org.fingerkey.Settings.metainfo.xml
	$(call translate,--desktop,$(AUTOSTARTDIR),org.fingerkey.Prompt.desktop)
	$(call translate,--desktop,$(SHAREDIR)/applications,org.fingerkey.Settings.desktop)
	$(call translate,--xml,$(SHAREDIR)/metainfo,org.fingerkey.Settings.metainfo.xml)
	$(INSTALL_DATA) -D -t "$(DESTDIR)$(SHAREDIR)/icons/hicolor/scalable/apps" packaging/desktop/*Settings.svg
	$(INSTALL_DATA) -D -t "$(DESTDIR)$(SHAREDIR)/icons/hicolor/symbolic/apps" packaging/desktop/*-symbolic.svg
	$(INSTALL_DATA) -D -t "$(DESTDIR)$(MANDIR)/man1" $(DESKTOP_PROGRAMS:%=packaging/man/%.1)

# The link starts the unit at boot, whatever a distribution's presets say.
install-passkeys: $(BUILT)-passkeys.stamp
	$(INSTALL_PROGRAM) -D -t "$(DESTDIR)$(LIBEXECDIR)" $(BUILT)/fingerkey-passkeys
	$(INSTALL_DATA) -D -t "$(DESTDIR)$(SYSUSERSDIR)" packaging/sysusers/fingerkey-passkeys.conf
	$(INSTALL_DATA) -D -t "$(DESTDIR)$(DBUSDIR)/system.d" dbus-policy/org.fingerkey.Passkeys1.conf
	$(INSTALL_DATA) -D -t "$(DESTDIR)$(DBUSDIR)/system-services" dbus-policy/org.fingerkey.Passkeys1.service
	$(INSTALL_DATA) -D -t "$(DESTDIR)$(UNITDIR)" packaging/systemd/fingerkey-passkeys.service
	$(INSTALL) -d "$(DESTDIR)$(UNITDIR)/multi-user.target.wants"
	ln -sf ../fingerkey-passkeys.service "$(DESTDIR)$(UNITDIR)/multi-user.target.wants"
	$(INSTALL_DATA) -D -t "$(DESTDIR)$(MANDIR)/man8" packaging/man/fingerkey-passkeys.8
	sed -i 's|/usr/libexec/|$(LIBEXECDIR)/|' "$(DESTDIR)$(UNITDIR)/fingerkey-passkeys.service" \
	  "$(DESTDIR)$(MANDIR)/man8/fingerkey-passkeys.8"
# The bus drops the rules for a user who does not exist yet, so it must read its policy again.
ifeq ($(DESTDIR),)
	systemd-sysusers "$(SYSUSERSDIR)/fingerkey-passkeys.conf"
	-busctl call org.freedesktop.DBus /org/freedesktop/DBus org.freedesktop.DBus ReloadConfig
endif

# The list of files comes from an install into a temporary folder. Empty files replace the programs, so nothing is built.
uninstall: ## Reverse `make install`; credentials stay in /var/lib/fingerkey
ifeq ($(DESTDIR),)
	if [ -x "$(BINDIR)/fingerkey" ]; then "$(BINDIR)/fingerkey" setup --undo --yes; fi
	-systemctl stop fingerkey-passkeys.service
	-systemctl stop fingerkeyd.service
endif
	@set -e; work=$$(mktemp -d); trap 'rm -rf "$$work"' EXIT; \
	(cd "$$work" && touch fingerkey fingerkeyd libpam_fingerkey.so fingerkey-passkeys fingerkey-desktop); \
	$(UNMARKED_MAKE) --silent install DESKTOP=yes PASSKEYS=yes DESTDIR="$$work/root" BUILT="$$work" INSTALL_PROGRAM=install \
	  --assume-old="$$work.stamp" --assume-old="$$work-desktop.stamp" --assume-old="$$work-passkeys.stamp"; \
	find "$$work/root" ! -type d -printf '/%P\n' | while read -r file; do rm -fv "$(DESTDIR)$$file"; done
	rm -rf "$(DESTDIR)$(SETUPDIR)"
	[ ! -d "$(DESTDIR)$(DOCDIR)" ] || find "$(DESTDIR)$(DOCDIR)" -type d -empty -delete

deb: $(DEB) ## Write the Debian packages to dist/

# debhelper wants debian/ at the top of the tree, so it works in a copy. The copy keeps its dates, and so the build.
$(DEB): $(STAMPS) $(shell find $(DEB_SOURCES))
	@$(NEED) build-essential debhelper $(sort $(DESKTOP_PACKAGES) $(PASSKEYS_PACKAGES))
	@echo "Packaging $@"
	@rm -rf $(SCRATCH)/deb && mkdir -p $(SCRATCH)/deb/fingerkey dist
	@cp -a $(DEB_SOURCES) packaging/debian $(SCRATCH)/deb/fingerkey
	@cd $(SCRATCH)/deb/fingerkey && MAKEFLAGS= SCRATCH=$(abspath $(SCRATCH)) DEB_BUILD_OPTIONS=noautodbgsym \
	  dpkg-buildpackage --build=binary --build-profiles=pkg.fingerkey.swift-on-path --no-pre-clean --no-sign >../log 2>&1 \
	  || { cat ../log; exit 1; }
	@rm -f dist/fingerkey_*.deb dist/fingerkey-desktop_*.deb dist/fingerkey-passkeys_*.deb
	@cp $(SCRATCH)/deb/*.deb dist

dist: ## Write the source archive to dist/
	@mkdir -p dist
	tar --create --gzip --file $(ARCHIVE) --transform 's|^|fingerkey-$(VERSION)/|S' --sort=name --owner=0 --group=0 \
	  --numeric-owner --mode=go-w --exclude=.build --exclude=__pycache__ $(ARCHIVE_SOURCES)

# The archive keeps its dates, so rpmbuild finds the build up to date. Debian's rpm knows of no installed package.
# An SELinux module that was compiled on Debian would not fit Fedora's policy.
rpm: $(STAMPS) dist ## Write the RPM packages to dist/
	@$(NEED) rpm
	@rm -rf $(SCRATCH)/rpm && mkdir -p $(SCRATCH)/rpm
	@MAKEFLAGS= SCRATCH=$(abspath $(SCRATCH)) rpmbuild -bb $(if $(wildcard /etc/debian_version),--nodeps --without selinux) \
	  --define '_topdir $(abspath $(SCRATCH))/rpm' --define '_sourcedir $(CURDIR)/dist' --define 'debug_package %{nil}' \
	  packaging/rpm/fingerkey.spec >$(SCRATCH)/rpm/log 2>&1 || { cat $(SCRATCH)/rpm/log; exit 1; }
	cp $(SCRATCH)/rpm/RPMS/*/*.rpm dist

generate: ## Rewrite the completions, fingerkey(1), the manuals' lists of PAM services, and po/
	@$(NEED) $(TEST_PACKAGES)
	$(BUILD) --scratch-path $(SCRATCH) --product FingerKeyGenerate
	$(SCRATCH)/debug/FingerKeyGenerate
	$(PYTHON) scripts/extract-messages >po/fingerkey.pot
	set -e; for language in $(LANGUAGES); do \
	  msgmerge --quiet --update --backup=none --no-wrap po/$$language.po po/fingerkey.pot; \
	done

demo: $(DEB) ## Watch a short tour on a throw-away laptop
	@$(NEED) $(LAPTOP_PACKAGES)
	@$(LAPTOP_PYTHON) scripts/laptop/demo.py $(DEB)

laptop: $(DEB) ## Get a shell on a throw-away laptop
	@$(NEED) $(LAPTOP_PACKAGES)
	@$(LAPTOP_PYTHON) scripts/laptop/shell.py $(DEB)

test: swift-test examples ## Run the unit, bus and laptop tests
	@$(NEED) $(LAPTOP_PACKAGES) $(PACKAGING_PACKAGES)
	@if why=$$($(LAPTOP_PYTHON) scripts/laptop/can_boot.py); then \
	  $(MAKE) --no-print-directory test-package && \
	  $(MAKE) --no-print-directory test-package SYSTEM=$(firstword $(filter-out 12,$(RELEASES)))/dbus-broker \
	    ARGS='$(CORE_PATH)'; \
	else \
	  echo "Skipped the laptop tests, because a container cannot boot here: $$why"; [ "$(CI)" != true ]; \
	fi

# Each release runs every test with one bus, and the core path with the other.
test-distros: ## Run every laptop test on Debian 12, 13 and sid, then test-source-package
	@set -e; for release in $(RELEASES); do \
	  if [ $$release = 12 ]; then bus=dbus-daemon other=dbus-broker; else bus=dbus-broker other=dbus-daemon; fi; \
	  $(MAKE) --no-print-directory test-package SYSTEM=$$release/$$bus; \
	  $(MAKE) --no-print-directory test-package SYSTEM=$$release/$$other ARGS='$(CORE_PATH)'; \
	done
	@$(MAKE) --no-print-directory test-source-package

test-source-package: override SYSTEM := sid/dbus-broker
test-source-package: $(SID_DEB) ## Build the Debian source package with sid's own Swift, and test the result
	@$(NEED) $(LAPTOP_PACKAGES)
	$(PYTEST) --product=$(SID_DEB) -n $(JOBS) -k "test_source_package or test_core_path or test_package.py" $(ARGS)

$(SID_DEB): $(shell find $(DEB_SOURCES))
	@$(NEED) $(LAPTOP_PACKAGES)
	@$(MAKE) --no-print-directory dist
	@mkdir -p $(@D) && rm -f $(@D)/*
	$(LAPTOP_PYTHON) scripts/laptop/build_source_package.py $(ARCHIVE) $(@D)

test-layouts: $(DEB) ## Set up, sign in and undo on every distribution's PAM layout
	@$(NEED) $(LAPTOP_PACKAGES)
	$(PYTEST) --product=$(DEB) -n $(JOBS) -k test_layouts --all-layouts $(ARGS)

test-desktops: $(DEB) ## Drive the real GNOME, Plasma, lockers and polkit agents, by keys and touches
	@$(NEED) $(LAPTOP_PACKAGES)
	$(LAPTOP_PYTHON) -m pytest Tests/System/desktops --product=$(DEB) --screenshots=$(SCRATCH)/screenshots -n 2 $(ARGS)

test-rpm: $(DEB) ## Run the RPMs' scripts, and link the SELinux module into the reference policy
	@$(NEED) $(LAPTOP_PACKAGES)
	$(LAPTOP_PYTHON) -m pytest Tests/System/rpm --product=$(DEB) $(ARGS)

test-kernel: $(DEB) ## Boot a real kernel under QEMU, for uhid, udev and the TPM's device
	@$(NEED) $(LAPTOP_PACKAGES) $(KERNEL_PACKAGES)
	$(LAPTOP_PYTHON) -m pytest Tests/System/kernel --product=$(DEB) $(ARGS)

test-package: $(DEB) examples
	@$(NEED) $(LAPTOP_PACKAGES) $(PACKAGING_PACKAGES)
	$(PYTEST) --product=$(DEB) -n $(JOBS) $(ARGS)

test-upgrade: $(RELEASED_DEB) $(DEB) ## Build the last release, and test an upgrade from it
	@$(NEED) $(LAPTOP_PACKAGES)
	$(PYTEST) --product=$(DEB) --released=$(RELEASED_DEB) -k test_upgrade.py $(ARGS)

released-fixtures: $(RELEASED_DEB) ## Make the fixtures in Tests/Released again, with the last release
	@$(NEED) $(LAPTOP_PACKAGES)
	$(LAPTOP_PYTHON) scripts/laptop/make_released_fixtures.py $(RELEASED_DEB)
	$(AS_ROOT) chown -R --reference=Tests/Released Tests/Released

# The release is built by its own Makefile, which must not get this one's variables.
$(RELEASED_DEB):
	@$(NEED) git
	@git cat-file -e '$(RELEASED_COMMIT)^{commit}' 2>/dev/null || { \
	  echo "The released commit $(RELEASED_COMMIT) is not here. Use a git clone with full history: git fetch --unshallow" >&2; \
	  exit 1; }
	@mkdir -p $(RELEASED_TREE)
	git archive $(RELEASED_COMMIT) | tar --extract --directory=$(RELEASED_TREE)
	MAKEFLAGS= $(UNMARKED_MAKE) --directory=$(RELEASED_TREE) deb SCRATCH=.build CONFIGURATION=release SWIFT='$(SWIFT)'

test-guards: ## Remove each guard of Origin and Seat in turn, and check that a unit test fails
	@$(NEED) $(TOOLCHAIN_PACKAGES) python3
	SWIFT='$(SWIFT)' $(PYTHON) -u scripts/check-guards $(SCRATCH)/guards

# The bus tests start the real fprintd and polkitd, which need root. Building does not.
swift-test: ## Run only the unit and bus tests
	@$(NEED) $(TEST_PACKAGES)
	$(BUILD) --scratch-path $(SCRATCH) --build-tests
	$(SCRATCH)/debug/FingerKeyGenerate --check
	$(AS_ROOT) $(SCRATCH)/debug/fingerkeyPackageTests.xctest --testing-library swift-testing

laptop-test: $(if $(PRODUCT),,stage) $(if $(ARGS),,examples) ## Run laptop tests on a debug build: ARGS='-k name'
	@$(NEED) $(LAPTOP_PACKAGES) $(if $(filter %.deb,$(PRODUCT)),$(PACKAGING_PACKAGES))
	$(PYTEST) --product=$(or $(PRODUCT),$(STAGE)) $(ARGS)

examples: $(EXAMPLES)/notes $(EXAMPLES)/token $(EXAMPLES)/outside.stamp ## Build the examples, and an app that uses the released API

$(EXAMPLES)/notes: Package.swift $(shell find Sources $(wildcard Examples/Notes))
	@$(NEED) $(BUILD_PACKAGES)
	$(BUILD) --scratch-path $(SCRATCH) --product FingerKeyNotesExample
	@install -D $(SCRATCH)/debug/FingerKeyNotesExample $@

$(EXAMPLES)/token: Examples/token.c
	@$(NEED) build-essential libdbus-1-dev pkg-config
	@mkdir -p $(@D)
	$(CC) -O2 -Wall -Wextra -Werror $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) -o $@ $< $$($(PKG_CONFIG) --cflags --libs dbus-1)

$(EXAMPLES)/outside.stamp: Package.swift docs/apps.md $(shell find Sources $(wildcard Tests/Consumer))
	@$(NEED) $(BUILD_PACKAGES)
	@mkdir -p $(@D)
	SWIFT='$(SWIFT)' Tests/Consumer/check.sh $(@D)
	@touch $@

bench: $(DEB) ## Measure speed and memory against pam_fprintd, on a throw-away laptop
	@$(NEED) $(LAPTOP_PACKAGES)
	@$(LAPTOP_PYTHON) -u scripts/laptop/bench.py $(DEB) $(ROUNDS)

SEED ?= 1
stress: SYSTEM := $(or $(SYSTEM),$(firstword $(filter-out 12,$(RELEASES)))/dbus-broker)
stress: JOBS := 4
stress: $(DEB) ## Run the stress tests at full length, on throw-away laptops
	@$(NEED) $(LAPTOP_PACKAGES)
	$(PYTEST) --product=$(DEB) -n $(JOBS) -k test_stress_ --stress --seed=$(SEED) $(ARGS)

# With two --sanitize options, SwiftPM picks their order at random, and one order leaves libFuzzer without its counters.
# Under the sanitizers, Swift 6.3.1's copy propagation crashes on the service.
FUZZ_FLAGS := -c release --sanitize=fuzzer -Xswiftc -sanitize=address,fuzzer -Xswiftc -use-ld=lld -Xswiftc -enable-testing \
  -Xswiftc -Xfrontend -Xswiftc -enable-copy-propagation=false
FUZZ_TARGETS ?= settings command sudo bus records pam ssh agent env pinentry credential hid ctap
FUZZ_SECONDS ?= 600
fuzz: ## Fuzz each parser for ten minutes, with libFuzzer and the address sanitizer
	@$(NEED) $(PASSKEYS_PACKAGES)
	FINGERKEY_FUZZ=1 $(BUILD) --scratch-path $(SCRATCH)/fuzz $(FUZZ_FLAGS) --product FingerKeyFuzzer
	@set -e; for target in $(FUZZ_TARGETS); do \
	  corpus=$(SCRATCH)/fuzz/corpus/$$target; mkdir -p $$corpus; echo "Fuzzing $$target; the log is $$corpus.log"; \
	  SWIFT_BACKTRACE=enable=no FUZZ_TARGET=$$target FUZZ_CORPUS=$$corpus $(SCRATCH)/fuzz/release/FingerKeyFuzzer -seed=1 \
	    -max_len=1024 -max_total_time=$(FUZZ_SECONDS) -artifact_prefix=$$corpus- $$corpus 2>$$corpus.log || { tail -n 40 $$corpus.log; exit 1; }; \
	  grep 'DONE *cov:' $$corpus.log || { echo 'libFuzzer saw no coverage; check FUZZ_FLAGS.'; exit 1; }; \
	done

stage:
	@$(NEED) $(if $(WITH_DESKTOP),$(DESKTOP_PACKAGES),$(BUILD_PACKAGES)) $(if $(WITH_PASSKEYS),$(PASSKEYS_PACKAGES))
	@rm -rf $(STAGE)
	@$(MAKE) --silent install CONFIGURATION=debug DESTDIR=$(STAGE)

lint: AUTOPKGTEST := packaging/debian/tests/finger-sign-in
lint: ## Check formatting, scripts and types
	@$(NEED) $(LINT_PACKAGES)
	$(SWIFT) format lint --strict --recursive Package.swift Sources Tests scripts/Generate $(wildcard Examples)
	! grep -rnE '^[^/]*import ([a-z]+ )?Foundation\b' Sources
	grep -rlI --exclude-dir=.build '^#!/bin/\(ba\)\?sh' .ci scripts packaging Tests $(wildcard Examples) | xargs shellcheck -x
	shellcheck packaging/completions/*.bash packaging/arch/PKGBUILD packaging/arch/*.install
	mandoc -T lint -W warning packaging/man/*
	desktop-file-validate packaging/desktop/*.desktop
	appstreamcli validate --no-net packaging/desktop/*.metainfo.xml
	cd Tests/System && $(PYTHON) -m flake8 . ../../scripts/laptop && $(PYTHON) -m mypy . ../../scripts/laptop
	cd Tests/System && $(PYTHON) -m flake8 ../../Examples && $(PYTHON) -m mypy --allow-untyped-calls ../../Examples/server.py
	cd Tests/System && $(PYTHON) -m flake8 ../../scripts/check-guards && $(PYTHON) -m mypy ../../scripts/check-guards
	cd Tests/System && $(PYTHON) -m flake8 ../../scripts/extract-messages && $(PYTHON) -m mypy ../../scripts/extract-messages
	cd Tests/System && $(PYTHON) -m flake8 ../../$(AUTOPKGTEST) && $(PYTHON) -m mypy ../../$(AUTOPKGTEST)

clean: ## Remove what was built; the laptop's image stays in /var/cache/fingerkey
	rm -rf $(SCRATCH) $(EXAMPLES) dist
