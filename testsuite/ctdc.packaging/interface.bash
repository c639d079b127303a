# What the command says of itself, one word a line, for others to be compared with.
# shellcheck shell=bash source=testsuite/support/check.sh
. "${top_srcdir:?}/testsuite/support/check.sh"

commands() { ctdc --help | sed -n 's/^  \([a-z]\+\) .*/\1/p'; }

# options COMMAND: its long and short options.
options() { ctdc "$1" --help | grep -oE '^  (-[a-zA-Z], )?--[a-z-]+' | grep -oE -- '-[a-zA-Z-]+'; }

# choices RULE: what may stand in the place of an unknown word.
choices() {
    echo 'struct a { int x; };' >choices.h
    ctdc check choices.h a a --policy "$1" 2>&1 | sed -n 's/.*the choices are //p' | tr -s ', ' '\n'
}
policies() { choices qqqq; }
rule_options() { choices layout,qqqq; }

# same WANTED GOT: two lists have the same words, and have some.
same() { [ -n "$1" ] && diff <(tr -s ' ' '\n' <<<"$1" | sort -u) <(tr -s ' ' '\n' <<<"$2" | sort -u); }

# check_completion FUNCTION: given a command line, the function prints what its last word may become.
check_completion() {
    local offers=$1 command
    touch wire.h
    check "the commands are offered" same "$(commands)" "$($offers 'ctdc ' | grep -v '^-')"
    check "the command's own options are offered" same '--help --version' "$($offers 'ctdc --')"
    for command in $(commands); do
        check "the options of $command are offered" \
            same "$(options "$command" | grep -e '^--')" "$($offers "ctdc $command --")"
        [ "$command" = explain ] ||
            check "$command is offered files" same wire.h "$($offers "ctdc $command wi")"
    done
    check "explain is offered the kinds" same 'offset optional order outdated' "$($offers 'ctdc explain o')"
    check "the policies are offered" same "$(policies)" "$($offers 'ctdc lock --policy ')"
    check "a value is offered after a space" \
        same 'avro json-schema spark c asserts ctypes' "$($offers 'ctdc export --to ')"
    check "a value is offered after =" same json "$($offers 'ctdc show --format=j')"
    check "-o is offered files" same wire.h "$($offers 'ctdc lock -o wi')"
    check "a type's name is offered nothing" test -z "$($offers 'ctdc lock --only wi')"
    check "the compiler is not offered our options" test -z "$($offers 'ctdc lock a.h -- --ver')"
}
