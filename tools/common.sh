# shellcheck shell=bash
# Shared by ./dev and the scripts that it calls. They all run from the repository root.

cache="${XDG_CACHE_HOME:-$HOME/.cache}/tdrscope"
venv="$cache/venv"
# shellcheck disable=SC2034 # For the Windows build and its packages.
mingw="$cache/mingw-gcc-15"

as_root() {
    if [[ $EUID -eq 0 ]]; then "$@"; else sudo "$@"; fi
}

# Installs whichever of the named Debian packages are missing.
install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "This is not Debian or Ubuntu, so make sure that these or their equivalents are installed: $*" >&2
        return
    fi
    local package missing=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing ${missing[*]}" >&2
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

install_build_tools() {
    # GCC and CMake are the machine's own, since the distribution's may be too old. Configuring checks their versions.
    install_packages ninja-build pkg-config qt6-base-dev qt6-charts-dev qt6-qpa-plugins libgl-dev \
        libboost-math-dev libkainjow-mustache-dev libre2-dev opencl-c-headers ocl-icd-libopencl1 pocl-opencl-icd \
        libqt6opengl6-dev fonts-dejavu-core
}

install_test_tools() {
    install_build_tools
    install_packages libgtest-dev libgmock-dev ocl-icd-opencl-dev opencl-clhpp-headers xvfb xauth python3-venv git
    install_packages appstream desktop-file-utils man-db
    # No Debian package has actionlint. Without it, its test is skipped.
    if command -v micromamba >/dev/null && [[ ! -x $cache/actionlint/bin/actionlint ]]; then
        micromamba create --quiet --yes --prefix "$cache/actionlint" --channel conda-forge actionlint || true
    fi
    cmp -s tests/requirements.txt "$venv/requirements.txt" && return
    /usr/bin/python3 -m venv --clear "$venv"
    "$venv/bin/pip" install --quiet -r tests/requirements.txt
    cp tests/requirements.txt "$venv/"
}

install_sanitizer_tools() {
    install_test_tools
    install_packages clang-22 libclang-rt-22-dev lld-22 llvm-22
    # When the compiler changes, CMake starts again without the preset's flags, and so without the sanitizers.
    grep -qsF clang++-22 build/sanitize/CMakeCache.txt || rm -rf build/sanitize
    CLANG_USES_GCC=$(gcc_for_clang)
    export CLANG_USES_GCC
}

# Left to itself, Clang takes the C++ library of the distribution's GCC, which may be older.
gcc_for_clang() {
    echo "--gcc-install-dir=$(dirname "$(realpath "$("${CXX:-g++}" -print-libgcc-file-name)")")"
}

# build PRESET [TARGET]...
build() {
    local preset=$1
    shift
    cmake --preset "$preset"
    cmake --build --preset "$preset" --parallel "$(nproc)" ${1:+--target "$@"}
}
