#!/usr/bin/env bash
# Run by scripts/test-windows. Every conformance game gives the same states through the zip's library as on Linux.
wineserver --persistent

x86_64-w64-mingw32-g++-posix -std=c++20 -O1 -static "$ROOT/tests/platforms/replayer/main.cpp" -I "$PROGRAMS/include" \
  "$PROGRAMS/lib/libgridwright.dll.a" -o replayer.exe
cp "$PROGRAMS/gridwright.dll" .
GRIDWRIGHT_WINDOWS_REPLAYER=$PWD/replayer.exe "$ROOT/build/tests/platforms_tests" --gtest_brief=1
