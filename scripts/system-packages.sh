#!/bin/sh
# Installs those of the named tools that are missing, with the system's package manager.
set -eu
cd "$(dirname "$0")/.."
PATH=$PATH:/usr/sbin:/sbin

has() { command -v "$1" >/dev/null; }

is_installed() {
    case $1 in
    postgresql) .venv/bin/python -m scripts.has_postgres ;;
    node) has node && has npm ;;
    chromium) has chromium || has chromium-browser || has google-chrome ;;
    # Optional: it makes tests quicker, and only Debian's Chromium is known to have it.
    chromium-headless-shell) has "$1" || [ ! -d /etc/chromium.d ] ;;
    *) has "$1" ;;
    esac
}

packages_for() {
    case $manager:$1 in
    dnf:postgresql | zypper:postgresql) echo postgresql-server ;;
    brew:postgresql) echo postgresql@17 ;;
    brew:node) echo node ;;
    apt-get:promtool) apt-cache search -n '^promtool$' | grep -o '^promtool' || echo prometheus ;;
    *:promtool) echo prometheus ;;
    *:node) echo nodejs npm ;;
    *) echo "$1" ;;
    esac
}

choose_manager() {
    for manager in apt-get dnf zypper pacman apk brew; do
        has $manager && break
        manager=
    done
    case $manager in
    apt-get) install="apt-get install -y -qq --no-install-recommends" ;;
    dnf | zypper) install="$manager install -y" ;;
    pacman) install="pacman -S --noconfirm --needed" ;;
    apk) install="apk add" ;;
    brew) install="brew install" ;;
    esac
}

as_admin() {
    if [ "$(id -u)" = 0 ] || [ "$manager" = brew ]; then
        "$@"
    elif ! has sudo; then
        return 1
    elif [ -t 0 ]; then
        sudo "$@"
    else
        sudo -n "$@" # Nobody is there to type a password.
    fi
}

install_tool() {
    if [ -z "$manager" ]; then
        echo "$1 is missing, and no known package manager is here. Please install it." >&2
        return 1
    fi
    command="$install $(packages_for "$1")"
    echo "$1 is missing. Installing it with: $command"
    if [ "$manager" = apt-get ] && [ -z "$lists_renewed" ]; then
        lists_renewed=yes
        as_admin apt-get update -qq || true # One dead source need not stop the install.
    fi
    # shellcheck disable=SC2086 # The command is several words.
    as_admin env DEBIAN_FRONTEND=noninteractive $command && return
    echo "Could not install $1. As an administrator, run: $command" >&2
    return 1
}

choose_manager
lists_renewed=
status=0
for tool in "$@"; do
    is_installed "$tool" || install_tool "$tool" || status=1
done
exit $status
