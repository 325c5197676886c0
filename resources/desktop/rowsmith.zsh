#compdef rowsmith
# The options are read from --help.
_gnu_generic
