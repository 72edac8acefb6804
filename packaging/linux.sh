#!/usr/bin/env bash
# The release's Linux steps, for root in a bare container: packaging/linux.sh build | install
#   build    makes and checks every Linux package, and the wheel. A bundle needs a glibc as new as its builder's, so
#            this runs on Debian 12.
#   install  installs the .deb from dist/, uses it and removes it. Only a bare system shows a missing dependency.
set -euo pipefail
cd "$(dirname "$0")/.."
export DEBIAN_FRONTEND=noninteractive LANG=C.UTF-8

install_packages() { apt-get install --quiet --yes --no-install-recommends "$@"; }

build() {
  install_packages ca-certificates python3 python3-venv libpython3.11 binutils dpkg-dev
  # All that Qt links must be here, or the .deb would not depend on it.
  install_packages libegl1 libgl1 libglib2.0-0 libfontconfig1 libcups2 libdbus-1-3 libxkbcommon-x11-0 libx11-xcb1 \
    libwayland-{client0,cursor0,egl1} libxcb-{cursor0,icccm4,keysyms1,image0,render-util0,shape0,xkb1,randr0}
  python3 packaging/make.py wheel deb bundle
  build/env-linux/bin/python packaging/check_wheel.py "$PWD"/dist/*.whl
}

install_and_use() {
  install_packages ./dist/jumpline_*.deb
  # Before the X server comes, since it brings libraries of its own.
  local folder=/opt/jumpline/_internal
  if find $folder -name '*.so*' -type f -exec env LD_LIBRARY_PATH=$folder ldd {} + | grep 'not found'; then
    echo "The .deb does not depend on the libraries above." >&2
    exit 1
  fi
  [[ $(jumpline --version) == "Jumpline $(dpkg-query --show --showformat '${Version}' jumpline)" ]]
  jumpline export scenarios/la-fiere.yaml -o "$(mktemp -d)/pack.pdf"

  install_packages xvfb xauth xdotool
  xvfb-run --auto-servernum bash -c '
    jumpline scenarios/la-fiere.yaml &
    trap "kill $!" EXIT
    timeout 120 xdotool search --sync --onlyvisible --name "La Fi.*Jumpline"'
  apt-get remove --quiet --yes jumpline
  [[ ! -e /opt/jumpline ]]
  echo "Installed from the .deb, Jumpline writes a pack and opens an example in its window."
}

case ${1:-} in
  build) apt-get update --quiet; build ;;
  install) apt-get update --quiet; install_and_use ;;
  *) echo "The steps are build and install." >&2; exit 2 ;;
esac
