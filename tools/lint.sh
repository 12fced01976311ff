#!/usr/bin/env bash
# Checks the named files, or every source file. clang-tidy reads the compile commands of $BUILD (build/release).
set -euo pipefail
source tools/common.sh

install_packages clang-format-22 clang-tidy-22 shellcheck

files=("$@")
((${#files[@]})) || mapfile -t files < <(git ls-files)
commands=${BUILD:-build/release}

# on PATTERN COMMAND...: runs the command on the files whose names match.
on() {
    local pattern=$1
    shift
    printf '%s\n' "${files[@]}" | { grep -E "$pattern" || true; } | xargs -r -d '\n' "$@"
}

on '\.(cpp|h)$' clang-format-22 --dry-run --Werror
on '\.(sh|bash)$|^dev$|^\.ci/run$' shellcheck -x
on '\.py$' "$venv/bin/ruff" check --quiet
on '\.py$' "$venv/bin/ruff" format --check --quiet
on '\.py$' "$venv/bin/mypy" --no-error-summary

# Sources for other systems have no compile command here.
mapfile -t files < <(for file in "${files[@]}"; do
    ! grep -qF "/$file\"" "$commands/compile_commands.json" || echo "$file"
done)
# Clang cannot use GCC's precompiled headers.
on '\.cpp$' -n 1 -P "$(nproc)" clang-tidy-22 --quiet -p "$commands" "--extra-arg=$(gcc_for_clang)" \
    --extra-arg=-Wno-ignored-gch
echo "Lint passed."
