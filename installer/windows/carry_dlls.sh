#!/usr/bin/env bash
# carry_dlls.sh FOLDER BUILD: copies the DLLs that a MinGW build needs into its installed tree.
set -euo pipefail
source installer/notices.sh
source tools/common.sh
PATH=$mingw/bin:$PATH

tree=$1
qt=$(realpath "$(sed -n 's/^Qt6_DIR:[A-Z]*=//p' "$2/CMakeCache.txt")/../../..")

# carry FILE DESTINATION
carry() {
    install -D -m 644 "$1" "$2"
    x86_64-w64-mingw32-strip "$2"
    complete_file "$2"
}

# A DLL that neither Qt nor the compiler has is one of Windows' own.
complete_file() {
    local name runtime
    for name in $(x86_64-w64-mingw32-objdump -p "$1" | sed -n 's/.*DLL Name: //p'); do
        [[ ! -e $tree/$name ]] || continue
        runtime=$(x86_64-w64-mingw32-g++ -print-file-name="$name")
        if [[ -e $qt/bin/$name ]]; then
            carry "$qt/bin/$name" "$tree/$name"
        elif [[ $runtime == /* ]]; then
            carry "$runtime" "$tree/$name"
        fi
    done
}

for program in "$tree"/*.exe; do
    complete_file "$program"
done
if [[ -e $tree/tdrscope.exe ]]; then
    for plugin in "$qt"/plugins/platforms/qwindows.dll "$qt"/plugins/styles/*.dll; do
        [[ ! -e $plugin ]] || carry "$plugin" "$tree/${plugin#"$qt/plugins/"}"
    done
fi

cp "$mingw/share/licenses/MinGW-w64.txt" "$tree/licenses"
cp "$mingw/share/licenses/gcc/RUNTIME.LIBRARY.EXCEPTION" "$tree/licenses/GCC-runtime.txt"
for package in "$mingw"/conda-meta/{gcc_impl,mingw-w64-*-crt}*.json; do
    echo "$(basename "$package" .json), a package of conda-forge"
done >>"$tree/licenses/SOURCES.txt"
# This Qt is built from the same source package as the system's, so its notice covers both.
add_notices "$tree/licenses" qt6-base-dev libre2-dev
