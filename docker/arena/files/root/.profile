# Read by login shells.
[ -r ~/.bashrc ] && . ~/.bashrc
