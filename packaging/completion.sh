# shellcheck shell=bash
# Completion of skittish for Bash, and for Zsh after bashcompinit. It asks the program itself.

_skittish() {
    local program=${COMP_WORDS[0]} command=${COMP_WORDS[1]}
    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} words='' candidate
    if ((COMP_CWORD == 1)) || [[ $command == help ]]; then
        words=$("$program" --help | awk '/^  [a-z]/ { print $1 }')
    elif [[ $word == -* ]]; then
        words=$("$program" "$command" --help 2>/dev/null | grep -oE '^  (-.,)?--[a-z-]+' | grep -oE -e '--.*')
    elif [[ $before == --brains ]]; then
        words='process pool:2 inline external'
    elif ((COMP_CWORD == 2)); then
        case $command in
            run | world | launch | bench | fit | forecast | plot) words=$("$program" list scenarios --names) ;;
            sweep) words=$("$program" list experiments --names) ;;
            study) words=$("$program" list studies --names) ;;
            new | check) words=$("$program" list --names) ;;
            list) words=$("$program" list | awk '/^[a-z]/ { print $1 }') ;;
        esac
    fi
    COMPREPLY=()
    while read -r candidate; do COMPREPLY+=("$candidate"); done < <(
        compgen -W "$words" -- "$word"
        # With no word to offer, the shell completes files by itself.
        if [[ -n $words && $word != -* && $COMP_CWORD -gt 1 ]]; then compgen -f -- "$word"; fi
    )
}

complete -o default -o filenames -F _skittish skittish
