// Tables. sheets/typeset/table_json.py has measured their columns, and tied the rows that must stay together.

#import "given.typ": *
#import "text.typ": words

#let aligned = (left: left, center: center, right: right)

// The columns were measured in our own font, so a wider one is set smaller.
#let type-size(item) = {
  let width(font) = measure(text(font: font, size: 10pt, "Second Battalion, Infantry 1234")).width
  item.size * 1pt * calc.min(1, width("Source Sans 3") / width(family(theme.table_font)))
}

// A row's text, after its indent and its sign.
#let lead(row, body) = {
  if row.sign == none { return body }
  let sign = row.sign
  place(
    left + top, dx: -(sign.width + given.sign_gap) * 1mm, dy: 0.5em - sign.height * 0.5mm,
    pdf.artifact(box(width: sign.width * 1mm, height: sign.height * 1mm, drawn(sign))),
  )
  body
}

#let cells-of(row, item) = {
  let pad = given.cell_pad * 1mm
  let has-remark = row.remark != ()
  let over = if row.sign == none { 0.36em } else { 0.5em }
  let inset = (x: pad, top: over, bottom: if has-remark { 0.12em } else { over })
  let under = if row.is_group or not is-tinted { 0.4pt + faint } else { 0.4pt + rule }
  let frame = if item.blanks > 0 { (rest: 0.4pt + faint) } else { (bottom: if not has-remark { under }) }
  // Typst keeps together the rows that one unbreakable cell spans, so an empty column of such cells ties them.
  let cells = if row.ties > 0 { (table.cell(rowspan: row.ties, breakable: row.is_tall, inset: 0pt, stroke: none)[],) } else { () }
  for (index, (spans, column, columns)) in row.cells.enumerate() {
    let body = words(spans)
    if row.is_group and not row.is_footnote { body = strong(body) }
    cells.push(if index == 0 {
      table.cell(colspan: columns, inset: inset + (left: pad + row.indent * 1mm), stroke: frame, lead(row, body))
    } else {
      table.cell(inset: inset + (right: pad + item.right_pads.at(column) * 1mm), stroke: frame, body)
    })
  }
  if has-remark {
    cells.push(table.cell(
      colspan: item.widths.len(), align: start, stroke: (bottom: under),
      inset: (left: pad + row.remark_indent * 1mm, right: pad, top: 0.12em, bottom: 0.36em),
      text(size: 0.94em, style: "italic", words(row.remark)),
    ))
  }
  cells
}

#let ruled-table(item) = context {
  set text(font: family(theme.table_font), size: type-size(item), hyphenate: false, number-width: "tabular")
  set par(justify: false, leading: 0.22em, linebreaks: "simple")
  let pad = given.cell_pad * 1mm
  let head = item.head.enumerate().map(((column, spans)) => table.cell(
    fill: if is-tinted { tint }, stroke: (top: 0.7pt + accent, bottom: 0.4pt + accent),
    inset: (left: pad, right: pad + item.right_pads.at(column) * 1mm, y: 0.4em),
    strong(words(spans)),
  ))
  block(above: 0.9em, below: 1.2em, table(
    columns: (0pt, ..item.widths.map(width => width * 1mm)),
    rows: if item.blanks > 0 { (auto, ..item.rows.map(row => if row.is_blank { item.blanks * 1mm } else { auto })) } else { auto },
    align: (left, ..item.alignments.map(name => aligned.at(name))),
    stroke: none,
    ..if item.has_head { (table.header(repeat: not item.has_tall_head, table.cell(inset: 0pt)[], ..head),) },
    ..item.rows.map(row => cells-of(row, item)).flatten(),
  ))
}
