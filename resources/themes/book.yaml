# A scenario book: two justified columns.
# Type is in points and the page in millimetres; sheets/themes.py says what each key does.
columns: 2
margin: 16
gutter: 6.5
text_font: Source Serif 4
heading_font: Source Serif 4
table_font: Source Sans 3
text_size: 9.5
table_size: 8.5
title_size: 28
heading_sizes: [14, 11.5, 10]
justified: true
title_align: left
heading_rule: true
heading_capitals: false
accent: "#7a2e1d"
tint: "#f4efe2"
rule: "#c4bdad"
faint: "#555555"
folio: "{page}"
