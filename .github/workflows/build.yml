# This workflow passes actionlint, but has not yet been run on GitHub.
name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

env:
  # The newest that aqtinstall 3.3, which install-qt-action runs, can install on Windows.
  QT_VERSION: 6.10.3
  VCPKG_VERSION: 2026.07.29
  # Only their headers are used. No library of NVIDIA's goes into a package.
  CUDA_WHEELS: nvidia-cuda-runtime==13.5.* nvidia-cuda-crt==13.5.* nvidia-cuda-nvrtc==13.5.* nvidia-cuda-cupti==13.5.*

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-24.04
    # The oldest system that the packages should run on.
    container: debian:12
    timeout-minutes: 120
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git python3-pip curl bzip2 libc6-dev binutils
      - uses: actions/checkout@v7
      - run: git config --global --add safe.directory '*'
      - uses: actions/cache@v6
        with:
          path: ~/.cache/tdrscope
          key: tools-${{ hashFiles('tools/**', 'tests/requirements.txt') }}
      - uses: mamba-org/setup-micromamba@v3
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - name: Get GCC and CMake
        run: |
          micromamba create --yes --prefix /opt/cmake --channel conda-forge cmake=4.4
          micromamba create --yes --prefix /opt/gcc --channel conda-forge gxx_impl_linux-64=16
          ln -s /opt/cmake/bin/{cmake,cpack,ctest} /usr/local/bin
          # The packages must not look for libraries in this machine's folders.
          sed -i 's|-rpath /opt/gcc/lib||' /opt/gcc/lib/gcc/*/*/specs
          # This GCC brings a C library of its own, but Qt and the rest are the system's.
          for name in cc c++ gcc g++; do
            printf '#!/bin/sh\nexec /opt/gcc/bin/x86_64-conda-linux-gnu-%s --sysroot=/ "$@"\n' "$name" >"/usr/local/bin/$name"
            chmod +x "/usr/local/bin/$name"
          done
          ln -sf /opt/gcc/lib/libstdc++.so.6 /usr/local/lib && ldconfig
      - name: Get CUDA's headers
        run: |
          xargs pip install --target /opt/wheels <<<"$CUDA_WHEELS"
          echo CUDA_PATH=/opt/wheels/nvidia/cu13 >>"$GITHUB_ENV"
      - run: ./dev test
      - run: ./dev package linux
      - uses: actions/upload-artifact@v7
        with:
          name: linux-packages
          path: build/packages/
          if-no-files-found: error

  desktop:
    strategy:
      fail-fast: false
      matrix:
        include:
          - {os: windows-2025, triplet: x64-windows-static-md}
          - {os: macos-26, triplet: arm64-osx}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    env:
      TRIPLET: ${{ matrix.triplet }}
    steps:
      - uses: actions/checkout@v7
      - uses: ilammy/msvc-dev-cmd@v1
      - uses: jurplel/install-qt-action@v4
        with:
          version: ${{ env.QT_VERSION }}
          modules: qtcharts
          # The source holds the notices that the Windows packages must carry.
          source: ${{ runner.os == 'Windows' }}
          src-archives: qtbase qtcharts
          cache: true
      - run: pipx install 'cmake==4.4.*'
      - name: Get the libraries
        run: |
          git clone --depth 1 --branch "$VCPKG_VERSION" https://github.com/microsoft/vcpkg build/vcpkg
          build/vcpkg/bootstrap-vcpkg.sh -disableMetrics
          build/vcpkg/vcpkg install --triplet "$TRIPLET" boost-math gtest kainjow-mustache opencl re2
      - name: Get CUDA's headers
        if: runner.os == 'Windows'
        run: |
          xargs python -m pip install --target build/wheels <<<"$CUDA_WHEELS"
          echo "CUDA_PATH=$GITHUB_WORKSPACE/build/wheels/nvidia/cu13" >>"$GITHUB_ENV"
      - name: Build
        env:
          CXX: ${{ runner.os == 'Windows' && 'cl' || 'clang++' }}
        run: |
          cmake -B build/release -G Ninja -DCMAKE_BUILD_TYPE=Release -DVCPKG_TARGET_TRIPLET="$TRIPLET" \
            --toolchain "$GITHUB_WORKSPACE/build/vcpkg/scripts/buildsystems/vcpkg.cmake"
          cmake --build build/release
      - name: Test
        run: |
          ctest --test-dir build/release --output-on-failure
          build/release/bin/tdrscope-cli devices
      - name: Install with Qt and its notices
        if: runner.os == 'Windows'
        run: |
          cmake --install build/release --prefix build/tree
          windeployqt --no-compiler-runtime --no-opengl-sw --no-system-d3d-compiler --no-system-dxc-compiler \
            --no-translations --no-network --skip-plugin-types generic,iconengines,imageformats,networkinformation,tls \
            build/tree/tdrscope.exe
          notices=$PWD/build/tree/licenses
          (cd "$QT_ROOT_DIR/../Src" && find qtbase/LICENSES qtbase/src qtcharts/LICENSES -type f \
            \( -ipath '*licen[cs]e*' -o -name 'COPYING*' -o -name qt_attribution.json \) \
            -exec cp --parents -t "$notices" {} +)
          cp "build/vcpkg/installed/$TRIPLET/share/abseil/copyright" "$notices/abseil.txt"
          echo "Qt $QT_VERSION, from https://download.qt.io/archive/qt/" >"$notices/SOURCES.txt"
          PATH=/usr/bin build/tree/tdrscope-cli.exe devices
      - uses: actions/upload-artifact@v7
        if: runner.os == 'Windows'
        with:
          name: windows-tree
          path: build/tree/
          if-no-files-found: error

  # The installer is made with the same NSIS that the tests run under Wine, which has a 64-bit stub.
  windows-packages:
    needs: desktop
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          name: windows-tree
          path: build/tree
      - run: sudo apt-get update && sudo apt-get install -y nsis
      - run: mkdir build/packages && installer/windows/pack.sh build/tree build/packages
      - uses: actions/upload-artifact@v7
        with:
          name: windows-packages
          path: build/packages/
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [linux, windows-packages]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          pattern: "*-packages"
          merge-multiple: true
          path: build/packages
      - run: installer/check_release.sh build/packages "$GITHUB_REF_NAME"
      - run: cd build/packages && sha256sum tdrscope* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes build/packages/*
        env:
          GH_TOKEN: ${{ github.token }}
