# The project's own rules for the layout of templates. djlint's are chosen in pyproject.toml.
- rule:
    name: L001
    message: Line is over 120 characters. Break it, or shorten a tag with `as`, `with` or `blocktranslate trimmed`.
    flags: re.MULTILINE
    patterns:
      # djlint drops a match that touches a comment or a blocktranslate, so match the line's end alone.
      - '(?<=.{121})\n|(?<=.{120}).\Z'
- rule:
    name: L002
    message: Give extends, load, elif and a comment a line of their own.
    flags: re.MULTILINE
    patterns:
      - '(?<=\S.*)\{% (?:extends|load|elif) '
      - '\{% (?:extends|load|elif) [^%]*%\}(?=.)'
      - '(?<=\S.*\{#.*|#\}.+)\n'
- rule:
    name: L003
    message: Indent by two spaces what lies between an opening tag and its end.
    flags: re.MULTILINE
    patterns:
      # A tag alone on its line: the next line after an opening one, and the line before a closing one.
      - '^( *)\{% (?:block|if|elif|else|for|empty|with|spaceless) [^%]*%\}\n++(?!\1  \S)'
      - '^( *)<(?!!|/|html|input|img|link|meta|br)[^<>\n]*(?<!/)>\n++(?!\1  \S)'
      - '^( *)\S.*\n\1 *(?:\{% end(?:block|if|for|with) %\}|</(?!html)\w+>)$'
