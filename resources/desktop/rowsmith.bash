# The options are read from --help.
complete -F _longopt rowsmith
