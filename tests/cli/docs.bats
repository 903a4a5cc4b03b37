#!/usr/bin/env bats
# The manual keeps up with the program.
load helpers

@test "every option is in the manual and the man page" {
    for name in $("$SHARK" --help | sed -n 's/^  \([a-z]*\)  .*/\1/p'); do
        "$SHARK" "$name" --help | sed -n 's/^  \(--[a-z-]*\).*/\1/p'
    done | sort -u >options
    (($(wc -l <options) >= 12))
    while read -r option; do
        grep -qe "$option\b" "$ROOT/docs/commands.md"
        grep -qF -- "${option//-/\\-}" "$ROOT/packaging/sharkfuzz.1"
    done <options
}

@test "the version is the changelog's" {
    grep -qx "## $("$SHARK" --version | cut -d ' ' -f 2)" "$ROOT/CHANGELOG.md"
}

@test "the README shows the entry point as it is" {
    # shellcheck disable=SC2016 # Markdown fences
    diff <(sed -n '/^```c$/,/^```$/{/^```/!p}' "$ROOT/README.md") \
        <(sed -n '/^int LLVMFuzzerTestOneInput/,$p' "$ROOT/fuzz/entry.c")
}

@test "every link between pages leads somewhere, and the README lists every page" {
    for page in "$ROOT"/README.md "$ROOT"/docs/*.md; do
        while read -r link; do
            [[ -e $(dirname "$page")/${link%%#*} ]]
        done < <(grep -oP '\]\(\K(?!http)[^)]+' "$page")
        [[ $page == */README.md ]] || grep -qF "(docs/${page##*/})" "$ROOT/README.md"
    done
}
