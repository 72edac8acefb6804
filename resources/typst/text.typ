// Titles, headings, paragraphs and boxes.

#import "given.typ": *

// A span is a string, or a dictionary of its faces. Its text is in pieces, between which a long word may be broken.
#let words(spans) = spans.map(span => {
  if type(span) == str { return span }
  let body = span.pieces.map(text).join(box())
  if span.bold { body = strong(body) }
  if span.italic { body = emph(body) }
  if span.struck { body = strike(body) }
  if span.link != none { body = link(span.link, underline(stroke: 0.4pt + accent, offset: 0.14em, body)) }
  body
}).join(default: "")

#let directed(item, body) = if item.rtl { text(dir: rtl, body) } else { body }

#let style-heading(it) = {
  let size = theme.heading_sizes.at(calc.min(it.level, 3) - 1) * 1pt
  let is-section = it.level == 1
  set par(justify: false, leading: 0.25em)
  set text(font: family(theme.heading_font), size: size, weight: "bold", hyphenate: false)
  set text(fill: accent) if is-section
  set text(style: "italic") if it.level > 2
  block(
    width: 100%, sticky: true, breakable: false,
    above: if is-section { 1.15em } else { 1.05em }, below: 0.5em,
    inset: (bottom: if is-section and theme.heading_rule { 0.2em } else { 0em }),
    stroke: (bottom: if is-section and theme.heading_rule { 0.6pt + accent }),
    if is-section and theme.heading_capitals { text(tracking: 0.04em, upper(it.body)) } else { it.body },
  )
}

#let paragraph(item) = {
  let start = if item.rtl { "right" } else { "left" }
  let body = par(words(item.spans))
  if item.marker != "" {
    let width = item.marker_width * 1mm
    body = par(hanging-indent: width + 0.45em, box(width: width, align(end, item.marker)) + h(0.45em) + words(item.spans))
  }
  if item.indent > 0 or item.marker != "" {
    body = block(width: 100%, above: 0.6em, inset: ((start): item.indent * 1mm), body, below: item.below * 1em)
  }
  if item.leads { body = block(width: 100%, sticky: true, above: if item.marker != "" { 0.6em } else { 0.85em }, below: 0.6em, body) }
  body = directed(item, body)
  if not item.quoted { return body }
  block(
    width: 100%, inset: ((start): 1em, y: 0.15em), outset: (bottom: if item.quote_goes_on { 0.85em } else { 0em }),
    stroke: ((start): 1.2pt + rule), sticky: item.leads, body,
  )
}

#let note(item) = {
  set text(size: 0.88em, style: "italic", fill: faint)
  set text(dir: rtl) if item.rtl
  set par(justify: false)
  block(sticky: item.leads, par(words(item.spans)))
}

#let title-text(item, size) = {
  set par(justify: false, leading: 0.15em)
  text(font: family(theme.heading_font), size: size * item.scale, weight: "bold", hyphenate: false, words(item.spans))
}

#let title-block(item) = block(width: 100%, below: 0.9em, {
  set align(if theme.title_align == "center" { center } else { start })
  set par(justify: false)
  title-text(item, theme.title_size * 1pt)
  if item.lines != () {
    block(above: 0.55em, text(size: 1.08em, style: "italic", hyphenate: false, item.lines.map(words).join("  ·  ")))
  }
})

#let facts-box(item) = {
  set text(font: family(theme.table_font), size: theme.table_size * 1.1pt, hyphenate: false)
  set par(justify: false, leading: 0.25em)
  let fact((label, said)) = {
    if label != () { block(below: 0.3em, text(size: 0.8em, weight: "bold", fill: accent, words(label))) }
    block(above: 0.3em, words(said))
  }
  block(
    width: 100%, breakable: false, inset: (x: 0.8em, y: 0.6em), below: 1.1em,
    fill: if is-tinted { tint }, stroke: if is-tinted { (top: 1.2pt + accent) } else { 0.7pt + accent },
    grid(columns: item.shares.map(share => share * 1fr), column-gutter: 1em, row-gutter: 0.7em, ..item.facts.map(fact)),
  )
}

// A short box is kept whole, and with any table that follows it.
#let set-apart(item, body) = {
  let edge = if item.colour == none { accent } else { rgb(item.colour) }
  block(
    width: 100%, inset: (x: given.box_inset * 1mm, y: 0.7em), breakable: not item.is_short, sticky: item.leads,
    fill: if is-tinted { tint }, stroke: if is-tinted { (left: 2pt + edge) } else { 0.7pt + accent },
    body,
  )
}

// A slip is split only if it is taller than a page. Each of its columns is a body and a width.
#let slip(columns) = layout(room => {
  let body = grid(
    columns: columns.map(each => each.last()), gutter: given.box_inset * 2mm, ..columns.map(each => each.first()),
  )
  set text(size: 0.95em)
  set par(justify: false)
  show heading: set text(size: theme.heading_sizes.at(1) * 1pt)
  let framed = block.with(
    width: 100%, inset: (x: given.box_inset * 1mm, y: 2mm), stroke: (paint: faint, thickness: 0.5pt, dash: "dashed"),
    spacing: 1.2mm,
  )
  framed(breakable: measure(framed(body), width: room.width).height > room.height, body)
})
