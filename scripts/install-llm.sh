#!/bin/sh
# Installs the llm extra for the given Python (default: python), compiling only the parts of
# llama.cpp that coursebot uses. Needs a C++ compiler. pip keeps the wheel for next time.
set -eu

options=$(mktemp)
trap 'rm -f "$options"' EXIT
# llama-cpp-python forces this option on, so a plain -D flag cannot turn it off.
echo 'set(LLAMA_BUILD_COMMON OFF CACHE BOOL "" FORCE)' >"$options"

CMAKE_ARGS="-DLLAVA_BUILD=OFF -DCMAKE_PROJECT_llama.cpp_INCLUDE=$options ${CMAKE_ARGS:-}" \
    "${1:-python}" -m pip install "llama-cpp-python==0.3.38"
