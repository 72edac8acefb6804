# A plain pack for a club night: one column, in larger type.
# Type is in points and the page in millimetres; sheets/themes.py says what each key does.
columns: 1
margin: 16
gutter: 6.5
text_font: Source Sans 3
heading_font: Source Sans 3
table_font: Source Sans 3
text_size: 11
table_size: 9.5
title_size: 26
heading_sizes: [15, 12.5, 11]
justified: false
title_align: left
heading_rule: false
heading_capitals: false
accent: "#1f4a6e"
tint: "#eaf0f5"
rule: "#bcc5cc"
faint: "#555555"
