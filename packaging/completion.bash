# Bash completion for sharkfuzz. Options are read from --help, so they cannot go stale.

_sharkfuzz() {
    local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} choices=
    if ((COMP_CWORD == 1)); then
        choices="fuzz repro locate shrink corpus mutants bench hunt solve explain gen --help --version"
    elif [[ $previous == --engine ]]; then
        choices="libfuzzer afl both"
    elif [[ $previous == --compiler ]]; then
        choices="gcc clang"
    elif [[ $previous == --sanitizer ]]; then
        choices="address memory"
    elif [[ $previous == --language ]]; then
        choices="c c++ python pypy java javascript rust go kotlin csharp"
    elif [[ $word == -* ]]; then
        choices="--help $("$1" "${COMP_WORDS[1]}" --help 2>/dev/null | grep -o '^  --[a-z-]*')"
    elif ((COMP_CWORD == 2)) && [[ $previous == corpus ]]; then
        choices="add merge prune refresh stats"
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _sharkfuzz sharkfuzz
