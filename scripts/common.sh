# shellcheck shell=bash
# Set-up that the other scripts share. It reads no input and writes only to standard error.

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
build=$root/build

# The Debian 12 packages that each purpose needs.
declare -A packages=(
    [build]="cmake ninja-build ccache clang-19 lld-19
             libclang-19-dev libclang-cpp19-dev llvm-19-dev zlib1g-dev libzstd-dev
             libz3-dev libboost-graph-dev libfmt-dev libcli11-dev nlohmann-json3-dev librapidcheck-dev
             libxxhash-dev libjemalloc-dev libgmp-dev"
    [test]="libgtest-dev libgmock-dev libjsmn-dev libstb-dev binutils gcc gdb groff-base make neovim patch
            python3 chromium-headless-shell"
    [package]="dpkg-dev file"
    [libfuzzer]="libclang-rt-19-dev"
    [lint]="clang-format-19 clang-tidy-19 shellcheck"
)

# Exits as Gradus does on a fault, so that no caller takes a failed set-up for a verdict.
give_up() {
    echo "${0##*/}: $1" >&2
    exit 3
}

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# install_packages PURPOSE...
install_packages() {
    local purpose package installed missing=()
    installed=$(dpkg-query --show --showformat '${db:Status-Status} ${Package}\n') ||
        give_up "this script needs Debian; docs/testing.md shows how to build by hand"
    for purpose; do
        for package in ${packages[$purpose]}; do
            [[ $'\n'$installed$'\n' == *$'\ninstalled '"$package"$'\n'* ]] || missing+=("$package")
        done
    done
    ((${#missing[@]} > 0)) || return 0

    echo "Installing ${missing[*]}"
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
    as_root "${apt[@]}" update || echo "Going on with the package lists as they are"
    as_root "${apt[@]}" install --no-install-recommends "${missing[@]}" >/dev/null ||
        give_up "cannot install the packages"
} </dev/null >&2

# configure ON|OFF: whether the tests are needed. Once on, they stay on.
configure() {
    if [[ -f $build/build.ninja ]]; then
        [[ $1 == OFF ]] || grep -qx 'BUILD_TESTING:BOOL=ON' "$build/CMakeCache.txt" && return
    fi
    cmake -S "$root" -B "$build" -G Ninja -DBUILD_TESTING="$1" \
        -DCMAKE_C_COMPILER_LAUNCHER=ccache -DCMAKE_CXX_COMPILER_LAUNCHER=ccache >/dev/null
}

# build_target TARGET ON|OFF. It is silent if there is nothing to do, and one caller builds at a time.
build_target() {
    mkdir -p "$build"
    (
        flock 9 && configure "$2" && cd "$build" &&
            ninja -j "$(nproc)" "$1" | sed --unbuffered '/Re-checking globbed/d; /^ninja: no work/d'
    ) 9>"$build/.lock" || give_up "the build failed"
} </dev/null >&2
