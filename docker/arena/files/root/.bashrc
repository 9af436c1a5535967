# Settings for bash.
umask 022
