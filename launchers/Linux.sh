#!/bin/sh
# Starts unoref on Linux or macOS. The first time, it brings uv, Python and the packages.
set -eu

UV_VERSION=0.12.9
PYTHON_VERSION=3.12
UV_RELEASES=${UNOREF_UV_RELEASES:-https://github.com/astral-sh/uv/releases/download}

here=$(cd "$(dirname "$0")" && pwd)
root=$(dirname "$here")
# Not inside this folder: iCloud syncs Desktop and Documents, and spoils an environment there.
if [ "$(uname -s)" = Darwin ]; then
    own="$HOME/Library/Application Support/unoref-program/launcher"
else
    own="${XDG_DATA_HOME:-$HOME/.local/share}/unoref-program/launcher"
fi
python="$own/venv/bin/python"

fail() {
    echo "$1" >&2
    if [ -t 0 ]; then printf 'Press Enter to close. ' && read -r _; fi
    exit 1
}

sha256() {
    if [ "$(uname -s)" = Darwin ]; then shasum -a 256; else sha256sum; fi | cut -d ' ' -f 1
}

fetch_uv() {
    case "$(uname -s) $(uname -m) $(getconf LONG_BIT)" in
    "Linux x86_64 64") archive=uv-x86_64-unknown-linux-gnu.tar.gz ;;
    "Linux aarch64 64") archive=uv-aarch64-unknown-linux-gnu.tar.gz ;;
    "Darwin x86_64 64") archive=uv-x86_64-apple-darwin.tar.gz ;;
    "Darwin arm64 64") archive=uv-aarch64-apple-darwin.tar.gz ;;
    *) fail "unoref needs a 64-bit system on an Intel, AMD or ARM processor. On a Raspberry Pi, use the 64-bit Pi OS." ;;
    esac
    url="$UV_RELEASES/$UV_VERSION/$archive"
    if command -v curl >/dev/null; then curl -fL# -o "$own/$archive" "$url"; else wget -O "$own/$archive" "$url"; fi ||
        fail "uv could not be downloaded. The first start needs the internet."
    grep -q "^$(sha256 <"$own/$archive")  $archive" "$here/pins/uv-$UV_VERSION.sha256" ||
        fail "The download of uv is not the file that was expected, so it was not run. Try again."
    tar -xzf "$own/$archive" -C "$own" --strip-components 1
    rm "$own/$archive"
}

leave_shortcut() {
    if [ "$(uname -s)" = Darwin ]; then
        quoted=$(printf %s "$here/macOS.command" | sed "s/'/'\\\\''/g")
        printf "#!/bin/sh\nexec /bin/sh '%s'\n" "$quoted" >"$HOME/Desktop/unoref.command" &&
            chmod +x "$HOME/Desktop/unoref.command"
    else
        menu="${XDG_DATA_HOME:-$HOME/.local/share}/applications"
        folder=$(printf %s "$root" | sed 's/\\/\\\\/g')
        mkdir -p "$menu" && printf '%s\n' "[Desktop Entry]" Type=Application Name=unoref \
            "Comment=A camera referee for UNO" "Path=$folder" "Exec=sh launchers/Linux.sh" \
            "Icon=$folder/web/static/icon.svg" Terminal=true "Categories=Game;" >"$menu/unoref.desktop"
    fi
}

install() {
    export UV_PYTHON_INSTALL_DIR="$own/python" UV_NO_CACHE=1
    mkdir -p "$own" || fail "unoref cannot be installed into $own."
    echo "Setting unoref up. This takes a few minutes, once."
    echo "1 of 3: uv, which fetches the rest"
    fetch_uv
    echo "2 of 3: Python"
    "$own/uv" venv --clear --no-project --managed-python --python "$PYTHON_VERSION" "$own/venv" ||
        fail "Python could not be downloaded. The first start needs the internet."
    echo "3 of 3: unoref"
    {
        "$own/uv" pip install --python "$python" --require-hashes --only-binary :all: -r - <"$here/pins/packages.txt" &&
            (cd "$root" && "$own/uv" pip install --python "$python" --no-deps --no-build-isolation .)
    } || fail "unoref could not be installed; the lines above say why. A Mac needs macOS 13 or later."
}

wanted=$(cat "$here"/pins/* "$root/pyproject.toml" | sha256)
if [ ! -x "$python" ] || [ "$(cat "$own/installed" 2>/dev/null)" != "$wanted" ]; then
    # A file manager starts a script with no window in which its progress could show.
    if [ $# = 0 ] && [ ! -t 1 ] && [ -n "${DISPLAY:-}" ] && command -v x-terminal-emulator >/dev/null; then
        cd "$here" && exec x-terminal-emulator -e ./Linux.sh
    fi
    install
    echo "$wanted" >"$own/installed"
fi
if [ "$(cat "$own/folder" 2>/dev/null)" != "$root" ]; then
    leave_shortcut || echo "No shortcut could be made. Start unoref from this folder." >&2
    printf '%s\n' "$root" >"$own/folder"
fi
# It runs the code in this folder. An editable install would do that with a .pth file, which Python skips if it is hidden.
export PYTHONPATH="$root"
exec "$python" -P -m unoref "$@"
