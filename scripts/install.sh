#!/bin/sh
# Makes this computer boot into the table. For 64-bit Raspberry Pi OS, Bookworm or Trixie.
#   sudo scripts/install.sh             install, or upgrade to this checkout
#   sudo scripts/install.sh uninstall   remove the program
# Neither touches the saves and settings in /var/lib/arcadia-table.
set -eu
umask 022

checkout=$(dirname "$(dirname "$(readlink -f "$0")")")
# shellcheck source=scripts/setup.sh
. "$checkout/scripts/setup.sh"

name=arcadia-table
program=/opt/$name
data=/var/lib/$name
unit=/etc/systemd/system/$name.service
voice_unit=/etc/systemd/system/$name-voice@.service
udev_rules=/etc/udev/rules.d/70-$name.rules
polkit_rules=/etc/polkit-1/rules.d/50-$name.rules
launcher=/usr/local/bin/$name
password=/etc/$name/hotspot-password
boot_target=$program/previous-boot-target

# False in a chroot or an image being prepared.
systemd_runs() {
    [ -d /run/systemd/system ]
}

# Each release gets a venv of its own, so an upgrade that fails leaves the old one running.
build_release() {
    mkdir -p "$program"
    release=$(mktemp -d "$program/release-XXXXXX")
    sources=$(mktemp -d)
    trap 'rm -rf "$release" "$sources"' EXIT
    trap 'exit 130' INT TERM
    chmod 755 "$release"
    # Built from a copy, to leave no files of root's in the checkout.
    (cd "$checkout" && cp -R pyproject.toml README.md LICENSE hardware table ui vision "$sources")
    say "Installing the program. This takes a few minutes."
    make_venv "$release"
    pip_install "$release" "$checkout/constraints.txt" "$sources"
    "$release/bin/$name" --help >/dev/null
    rm -rf "$sources"
    trap - EXIT
}

add_user() {
    groups="video render input dialout gpio audio"
    for group in $groups; do
        getent group "$group" >/dev/null || groupadd --system "$group"
    done
    getent passwd $name >/dev/null ||
        useradd --system --user-group --home-dir $data --shell /usr/sbin/nologin $name
    usermod --append --groups "$(echo "$groups" | tr ' ' ,)" $name
    mkdir -p $data
    chown -Rh $name: $data
}

# Only the profile: it stays down until somebody asks for it in Phones. The table may not write profiles.
add_hotspot() {
    command -v nmcli >/dev/null && systemd_runs || return 0
    apt_install dnsmasq-base
    if [ ! -s $password ]; then
        install -D -m 640 -g $name /dev/null $password
        LC_ALL=C tr -dc a-km-np-z2-9 </dev/urandom | head -c 14 >$password
    fi
    nmcli connection delete id $name >/dev/null 2>&1 || true
    nmcli connection add type wifi con-name $name ssid "Arcadia Table" autoconnect no \
        wifi.mode ap wifi.band bg ipv4.method shared ipv4.addresses 10.42.0.1/24 ipv6.method disabled \
        wifi-sec.key-mgmt wpa-psk wifi-sec.proto rsn wifi-sec.pairwise ccmp wifi-sec.group ccmp \
        wifi-sec.psk "$(cat $password)" >/dev/null || say "No hotspot was set up. Phones can still use your Wi-Fi."
}

install_table() {
    install_system_packages udev dbus polkitd fontconfig
    on_pi_os || say "This is not Raspberry Pi OS: Pi cameras and GPIO buttons will not work."
    build_release
    add_user
    add_hotspot
    mkdir -p /media/$name
    sync
    if systemd_runs && [ -e $unit ]; then systemctl stop $name; fi
    ln -sfn "$release" $program/current
    find $program -maxdepth 1 -name 'release-*' ! -path "$release" -exec rm -rf {} +
    install -D -m 644 "$checkout/systemd/$name.service" $unit
    install -D -m 644 "$checkout/systemd/$name-voice@.service" $voice_unit
    install -D -m 644 "$checkout/systemd/udev.rules" $udev_rules
    install -D -m 644 "$checkout/systemd/polkit.rules" $polkit_rules
    install -D -m 755 "$checkout/systemd/launcher.sh" $launcher
    say "Fetching the natural voices."
    $launcher voice fetch || say "The plain voice will do meanwhile. Try again in Settings, Voice."
    # A desktop would hold the screen.
    [ -e $boot_target ] || systemctl get-default >$boot_target
    systemctl --quiet set-default multi-user.target
    systemctl --quiet enable $name
    if systemd_runs; then
        systemctl daemon-reload
        udevadm control --reload
        udevadm trigger --action=add --subsystem-match=backlight --subsystem-match=gpio
    fi
    # Starting the table ends the login on tty1, and with it this script.
    if systemd_runs && ! systemctl --quiet is-active display-manager && ! started_from /dev/tty1; then
        systemctl --no-block start $name
        say "Installed, and starting. If the screen stays dark: journalctl -u $name"
    else
        say "Installed. The table starts at the next boot: sudo reboot"
    fi
}

uninstall_table() {
    if [ -e $unit ]; then
        if systemd_runs; then systemctl stop $name; fi
        systemctl --quiet disable $name
    fi
    if [ -s $boot_target ]; then systemctl --quiet set-default "$(cat $boot_target)"; fi
    rm -rf $program $unit $voice_unit $udev_rules $polkit_rules $launcher /var/cache/$name
    rm -rf "/etc/${name:?}"
    rmdir /media/$name 2>/dev/null || true
    nmcli connection delete id $name >/dev/null 2>&1 || true
    if getent passwd $name >/dev/null; then userdel $name; fi
    if [ -d $data ]; then chown -Rh root: $data; fi
    if systemd_runs; then systemctl daemon-reload; fi
    say "Removed. Saves and settings are still in $data."
}

case $* in
"") action=install_table ;;
uninstall) action=uninstall_table ;;
*) die "usage: sudo $0 [uninstall]" ;;
esac
[ "$(id -u)" = 0 ] || die "run it with sudo: sudo $0 $*"
command -v systemctl >/dev/null || die "this needs systemd; without it, use ./start"
$action
