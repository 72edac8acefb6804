// What the document is given: its paper, its theme and its running heads.

#let given = json(bytes(sys.inputs.setting))
#let theme = given.theme
#let margin = theme.margin * 1mm
#let (accent, tint, rule, faint) = (theme.accent, theme.tint, theme.rule, theme.faint).map(rgb)
#let is-tinted = tint != rgb("#ffffff")

// Our own fonts stand behind the author's, for the letters that his lacks.
#let family(name) = (name, "Source Serif 4", "Source Sans 3")

// A picture's file. A drawing's is a little larger than the drawing, so that lines on its edge are whole.
#let drawn(item) = place(
  top + left, dx: -item.bleed * 1mm, dy: -item.bleed * 1mm,
  box(
    width: item.file_size.at(0) * 1mm, height: item.file_size.at(1) * 1mm,
    image(item.file, width: 100%, height: 100%, fit: "stretch", alt: item.description),
  ),
)
