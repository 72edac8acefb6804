#!/usr/bin/env bash
# A Windows Python under Wine, in the current folder, with wheels for all that the tests and the bundle need.
# check.sh calls it. What it does to fill Wine's gaps stays in Wine's own folder, and out of the bundle.
set -euo pipefail
root=$1

export MAMBA_ROOT_PREFIX=$PWD/mamba
micromamba create -q -y -p "$PWD/python" --platform win-64 -c conda-forge python=3.12 pip
micromamba create -q -y -p "$PWD/icu" --platform win-64 -c conda-forge icu=78 --no-deps
cp python/LICENSE_PYTHON.txt python/LICENSE.txt

python3 - "$root/pyproject.toml" > needs.txt <<'END'
import sys, tomllib
project = tomllib.load(open(sys.argv[1], "rb"))["project"]
print(*project["dependencies"], *project["optional-dependencies"]["test"], sep="\n")
END
# pip judges "only on Windows" by the system that it runs on, so those packages are named.
windows=(--quiet --platform win_amd64 --python-version 3.12 --only-binary=:all: -r needs.txt colorama tzdata)
python3 -m pip download "${windows[@]}" pyinstaller pefile pywin32-ctypes --dest wheels
python3 -m pip install "${windows[@]}" --no-index --find-links wheels --no-compile --ignore-requires-python \
  --target python/Lib/site-packages

timeout 180 wineboot -i </dev/null
timeout 60 wine winecfg -v win10 </dev/null
timeout 60 wineserver -w

# Wine 8 lacks WMI's queries, CopyFile2, ICU, colour profiles and ProcessPrng.
rm -f python/DLLs/_wmi.pyd
echo 'import _winapi; del _winapi.CopyFile2' > python/Lib/sitecustomize.py
system=$WINEPREFIX/drive_c/windows/system32
printf '.text\n.globl zero\nzero: xor %%eax,%%eax\nret\n' | x86_64-w64-mingw32-as -o zero.o
stand_in() {
  { echo "LIBRARY $1.dll"; echo EXPORTS; cat; } > exports.def
  rm -f "$system/$1.dll"
  x86_64-w64-mingw32-ld --shared -e 0 -o "$system/$1.dll" zero.o exports.def
}
x86_64-w64-mingw32-objdump -p python/Lib/site-packages/PySide6/Qt6Core.dll |
  awk 'tolower($3) ~ /^ucnv_/ {print $3 "=icuuc78." $3 "_78"}' | stand_in icuuc
printf '%s=zero\n' GetColorProfileFromHandle CloseColorProfile WcsCreateIccProfile OpenColorProfileW | stand_in mscms
echo ProcessPrng=advapi32.SystemFunction036 | stand_in bcryptprimitives
cp --remove-destination icu/Library/bin/icu{uc,dt}78.dll python/ucrtbase.dll "$system/"
touch ready
