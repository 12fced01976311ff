#!/usr/bin/env bash
# carry_qt.sh FOLDER: copies the system's Qt into an installed tree, which then runs from anywhere.
set -euo pipefail
source installer/notices.sh

root=$(realpath "$1")
libraries=$root/libexec/tdrscope/qt

# These must match the machine's own drivers, fonts and services, and every desktop has them.
from_the_system='^(ld-linux.*|lib(c|m|dl|rt|pthread|stdc\+\+|gcc_s|z|GL|EGL|GLX|GLdispatch|X11|X11-xcb|xcb|fontconfig|freetype'
from_the_system+='|harfbuzz|glib-2\.0|dbus-1|ICE|SM))\.so'

# A compiler from elsewhere may put its own libgomp first, which has no notice or source that we can name.
packaged=/usr/lib/$(uname -m)-linux-gnu
packages=()

# carry FILE DESTINATION
carry() {
    install -D -m 644 "$1" "$2"
    packages+=("$(owner_of "$1")")
    complete_file "$2" "$1"
}

# complete_file FILE ORIGINAL: carries what the file needs, and points it there. A search path inside each file, unlike
# LD_LIBRARY_PATH, does not reach the programs that tdrscope watches.
complete_file() {
    local name
    for name in $(patchelf --print-needed "$1"); do
        if [[ ! $name =~ $from_the_system && ! -e $libraries/$name ]]; then
            carry "$(LD_LIBRARY_PATH=$packaged ldd "$2" | awk -v name="$name" '$1 == name { print $3 }')" "$libraries/$name"
        fi
    done
    patchelf --set-rpath "\$ORIGIN/$(realpath -m --relative-to "$(dirname "$1")" "$libraries")" "$1"
}

for program in "$root"/bin/* "$root"/libexec/tdrscope/tdrscope-*; do
    # The injected library needs nothing, and goes into other programs as it was linked.
    [[ $program == *.so ]] || complete_file "$program" "$program"
done

if [[ -e $root/bin/tdrscope ]]; then
    plugins=$(qmake6 -query QT_INSTALL_PLUGINS)
    for plugin in platforms/libqxcb.so platforms/libqoffscreen.so \
        platforminputcontexts/lib{compose,ibus}platforminputcontextplugin.so; do
        carry "$plugins/$plugin" "$libraries/plugins/$plugin"
    done
    printf '[Paths]\nPrefix = ../libexec/tdrscope/qt\nPlugins = plugins\n' >"$root/bin/qt.conf"
fi

mapfile -t packages < <(printf '%s\n' "${packages[@]}" | sort -u)
add_notices "$root/share/doc/tdrscope/licenses" "${packages[@]}"
