# For a photocopier: black ink alone, with no tints and no fine type.
# Type is in points and the page in millimetres; sheets/themes.py says what each key does.
columns: 2
margin: 16
gutter: 6.5
text_font: Source Serif 4
heading_font: Source Sans 3
table_font: Source Sans 3
text_size: 10
table_size: 9
title_size: 26
heading_sizes: [12.5, 11.5, 10]
justified: true
title_align: center
heading_rule: true
heading_capitals: true
accent: "#000000"
tint: "#ffffff"
rule: "#000000"
faint: "#000000"
map_style: line
