# Usage: zsh offers.zsh LINE
# Types the line and a tab into a zsh on a terminal, and prints the matches.
zmodload zsh/zpty
: >.offers
cat >.zshrc <<'END'
fpath=($top_srcdir/packaging/completion $fpath)
autoload -U compinit && compinit -u -d $PWD/.zcompdump
compadd() {
  local -a matching
  if (( ! ${@[(I)-[OAD]*]} )); then
    builtin compadd -O matching "$@"
    print -rl -- $matching >>.offers
  fi
  builtin compadd "$@"
}
complete-and-leave() { zle complete-word; BUFFER=exit; zle accept-line }
zle -N complete-and-leave
bindkey '^I' complete-and-leave
PS1='ready>'
END
zpty shell ZDOTDIR=. TERM=vt100 zsh -d -i
zpty -r shell screen '*ready>*'
zpty -wn shell "$1"$'\t'
zpty -r shell >/dev/null
grep . .offers
