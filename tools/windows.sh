#!/usr/bin/env bash
# Cross-builds into build/windows/bin. Arguments go to CMake's configure step.
# Qt Core and RE2 are built once from the distribution's sources, which takes about 10 minutes, and kept in the cache.
# TDRSCOPE_WINDOWS_QT names another Qt for this MinGW to use instead, such as one with Charts.
set -euo pipefail
source tools/common.sh

prefix="$mingw-libraries"
qt=${TDRSCOPE_WINDOWS_QT:-$prefix}
toolchain="$PWD/tools/mingw.cmake"
compiler=x86_64-w64-mingw32-g++
bin=build/windows/bin
host_qt=(-DQT_HOST_PATH=/usr "-DQT_HOST_PATH_CMAKE_DIR=/usr/lib/$(uname -m)-linux-gnu/cmake")

# Debian 12's MinGW is GCC 12, which has too little of C++23.
install_compiler() {
    if ! command -v micromamba >/dev/null; then
        echo "The Windows build needs micromamba, to install its compiler from conda-forge." >&2
        return 1
    fi
    micromamba create --quiet --yes --prefix "$mingw" --channel conda-forge gxx_impl_win-64=15
    # The packages must carry this notice, which conda leaves in its download cache.
    local headers
    headers=$(sed -n 's/.*"extracted_package_dir": "\(.*\)".*/\1/p' "$mingw"/conda-meta/mingw-w64-*-headers-*.json)
    cp "$headers/info/licenses/COPYING.MinGW-w64/COPYING.MinGW-w64.txt" "$mingw/share/licenses/MinGW-w64.txt"
}

# fetch_source PACKAGE: unpacks it into $work/source, with private lists so that the machine's apt stays as it is.
fetch_source() {
    install_packages dpkg-dev
    work="$cache/mingw-work/$1"
    rm -rf "$work"
    mkdir -p "$work"/{parts,lists/partial,cache/archives/partial}
    local list
    for list in /etc/apt/sources.list /etc/apt/sources.list.d/*.{list,sources}; do
        grep -qsE 'debian|ubuntu' "$list" || continue
        sed -E '/^deb-src /d; s/^deb /deb-src /; s/^Types:.*/Types: deb-src/' "$list" >"$work/parts/${list##*/}"
    done
    local apt=(apt-get -qq -oDir::Etc::SourceList=/dev/null "-oDir::Etc::SourceParts=$work/parts"
        "-oDir::State::Lists=$work/lists" "-oDir::Cache=$work/cache")
    "${apt[@]}" update || echo "Some sources have no source packages; trying the rest." >&2
    (cd "$work" && "${apt[@]}" source --download-only "$1" && dpkg-source --no-check -x ./*.dsc source)
}

# install_source CMAKE-OPTION...
install_source() {
    cmake -S "$work/source" -B "$work/build" -G Ninja --toolchain "$toolchain" "-DCMAKE_INSTALL_PREFIX=$prefix" "$@"
    cmake --build "$work/build" --parallel "$(nproc)"
    cmake --install "$work/build"
    rm -rf "$work"
}

build_qt() {
    echo "Building Qt for Windows into $prefix. This happens once, and takes about 10 minutes." >&2
    fetch_source qt6-base
    # Without Charts there is no window, so Core is all that a program needs.
    install_source -DCMAKE_BUILD_TYPE=MinSizeRel "${host_qt[@]}" -DQT_BUILD_EXAMPLES=OFF -DQT_BUILD_TESTS=OFF \
        -DFEATURE_{gui,widgets,sql,dbus,network,concurrent,xml,testlib,androiddeployqt}=OFF
}

build_re2() {
    install_packages make python3 python3-six unicode-data
    fetch_source re2
    # Debian's source leaves out the generated tables. Their scripts need Debian's Python, which has six.
    PATH=/usr/bin:$PATH make -C "$work/source" REBUILD_TABLES=1 re2/{perl_groups,unicode_casefold,unicode_groups}.cc
    install_source -DCMAKE_BUILD_TYPE=Release -DRE2_BUILD_TESTING=OFF
}

# The compiler must never search /usr/include itself, so each header-only library gets a link in the prefix.
link_headers() {
    local library
    for library in boost kainjow CL; do
        ln -sfn "/usr/include/$library" "$prefix/include/$library"
    done
}

# The window's other modules have the same headers on Linux, which is enough to find what Windows would not compile.
check_window() {
    local headers=build/windows/window-headers module
    local includes=(-I. -isystem "$headers")
    mkdir -p "$headers"
    ln -sfn "$prefix/include/QtCore" "/usr/include/$(uname -m)-linux-gnu/qt6"/Qt{Gui,Widgets,Charts} "$headers"
    for module in "$headers"/Qt*; do
        includes+=(-isystem "$module")
    done
    local compile=("$compiler" -std=c++23 -Wall -Wextra -Wno-missing-field-initializers -Werror "${includes[@]}")
    echo '#include "app/window/precompiled.h"' >"$headers/all.h"
    "${compile[@]}" "$headers/all.h"
    find app/window -name '*.cpp' -print0 |
        xargs -0 -n 4 -P "$(nproc)" "${compile[@]}" -fsyntax-only -include "$headers/all.h"
}

copy_libraries() {
    local library
    for library in libstdc++-6.dll libgcc_s_seh-1.dll; do
        cp -u "$("$compiler" -print-file-name="$library")" "$bin/"
    done
    cp -u "$qt/bin/Qt6Core.dll" "$bin/"
    if [[ ! -f $qt/bin/Qt6Charts.dll ]]; then
        echo "The window is left out, because the Qt in $qt has no Charts." >&2
        return
    fi
    cp -u "$qt"/bin/Qt6{Gui,Widgets,Charts}.dll "$bin/"
    find "$qt/bin" -name 'Qt6OpenGL*.dll' -exec cp -u {} "$bin/" ';'
    (cd "$qt/plugins" && cp -u --parents platforms/q{windows,offscreen}.dll styles/*.dll "$OLDPWD/$bin/")
}

install_build_tools
[[ -f $mingw/share/licenses/MinGW-w64.txt ]] || install_compiler
PATH=$mingw/bin:$PATH
[[ $qt != "$prefix" || -f $prefix/lib/cmake/Qt6Core/Qt6CoreConfig.cmake ]] || build_qt
[[ -f $prefix/lib/cmake/re2/re2Config.cmake ]] || build_re2
link_headers
if grep -qaE 'msvcrt\.dll|libwinpthread' "$qt/bin/Qt6Core.dll"; then
    echo "The Qt in $qt was built for another MinGW. Build it with $mingw/bin/$compiler." >&2
    exit 1
fi

# CMake would keep the Qt and the compiler that it found last time.
grep -qsF "CMAKE_FIND_ROOT_PATH:PATH=$qt;$prefix" build/windows/CMakeCache.txt || rm -rf build/windows
cuda=${CUDA_PATH:-${CUDA_HOME:-/usr/local/cuda}}/include
[[ -f $cuda/nvrtc.h ]] || cuda=NOTFOUND
cmake --preset windows "-DCMAKE_FIND_ROOT_PATH:PATH=$qt;$prefix" "-DCMAKE_PREFIX_PATH=$qt;$prefix" "${host_qt[@]}" \
    "-DCUDA_INCLUDE_DIR=$cuda" "$@"
cmake --build --preset windows --parallel "$(nproc)"
copy_libraries
[[ $qt != "$prefix" ]] || check_window
