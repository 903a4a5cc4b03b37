#!/usr/bin/env bash
# Usage: tests/lint/calls.sh OBJECT...
# Fails, and names the files, if calls between these objects run in a circle.
set -euo pipefail

# Prints "SYMBOL OBJECT" for each symbol that nm lists with that option.
symbols() {
    nm --extern-only --portability --print-file-name "$@" | sed -E 's|^.*\.dir/||; s/^(.*): (\S+) .*/\2 \1/' | sort
}

export LC_ALL=C
join -o 1.2,2.2 <(symbols --undefined-only "$@") <(symbols --defined-only "$@") | tsort >/dev/null
