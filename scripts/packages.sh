# shellcheck shell=bash
# Sourced by the other scripts: the Debian packages that each job needs, and how to get those that are missing.

# shellcheck disable=SC2034  # Each script uses its own lists.
{
  build_packages=(g++ cmake make libboost-dev libcgal-dev libcli11-dev libcsv-dev libfmt-dev libgmp-dev libmpfr-dev
    libtbb-dev nlohmann-json3-dev)
  test_packages=(libgtest-dev libgmock-dev librapidcheck-dev lrslib z3 cvc5 texlive-latex-base chromium parallel)
  lint_packages=(git clang-format clang-tidy shellcheck libbenchmark-dev pybind11-dev python3-dev)
  package_packages=(git dpkg-dev file)
  fuzz_packages=(clang libclang-rt-dev)
  bench_packages=(python3 time lrslib z3 cvc5 libbenchmark-dev)
  # These are conda-forge's names.
  conda_packages=(cmake ninja cgal-cpp cli11 fmt gmp libboost-devel mpfr nlohmann_json tbb-devel)
  peer_packages=(python=3.12 highspy numpy qhull)
  python_lint_packages=(python=3.12 mypy numpy ruff)
  python_packages=(python=3.12 pip pybind11 scikit-build-core mypy numpy pandas pytest 'pytorch=*=cpu_generic*')
  wheel_packages=(python=3.12 pip pybind11 scikit-build-core auditwheel patchelf)
  # With these CMake arguments, a build compiles each file as a wheel's build does.
  shared_with_wheel=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache -DCMAKE_POSITION_INDEPENDENT_CODE=ON)
}

# Says what it installs before it does. Writes only to standard error, so that a command's own output stays clean.
install_missing() {
  if ! command -v apt-get >/dev/null; then
    echo "There is no apt here. If the build fails, install your system's versions of these Debian packages: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing with ${as_root[*]:+sudo }apt-get: ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq >&2 </dev/null
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
}

# conda_environment FOLDER PACKAGE...: made from conda-forge, unless it is there already with these packages.
conda_environment() {
  [[ $(cat "$1/packages.txt" 2>/dev/null) != "${*:2}" ]] || return 0
  command -v micromamba >/dev/null || { echo "$0 needs micromamba on the PATH." >&2 && exit 2; }
  rm -rf "$1"
  micromamba create --yes --quiet --prefix "$1" --override-channels --channel conda-forge "${@:2}"
  echo "${*:2}" >"$1/packages.txt"
}
