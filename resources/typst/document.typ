// Sets a document of Jumpline's on pages. Its blocks come as JSON (see sheets/typeset), so no text is ever markup.

#import "given.typ": *
#import "text.typ": *
#import "tables.typ": ruled-table

#set document(title: given.title, date: none)
#set text(
  font: family(theme.text_font), size: theme.text_size * 1pt, lang: given.language, hyphenate: true,
  top-edge: 0.72em, bottom-edge: -0.23em, overhang: false,
  costs: (hyphenation: if theme.justified { 120% } else { 500% }),
)
#set par(
  justify: theme.justified, linebreaks: "optimized", leading: 0.36em, spacing: 0.85em,
  justification-limits: (tracking: (min: -0.008em, max: 0.012em)),
)
#set block(spacing: 0.85em)
#set columns(gutter: theme.gutter * 1mm)
#show heading: style-heading

// A mark tells sheets/typeset/fitting.py where something landed. It must be placed, or it could drift to the next page.
#let mark(name) = [#metadata(name)<mark>]

#let picture(item) = {
  let height = item.height * 1mm
  let shown = box(width: item.width * 1mm, height: height, drawn(item))
  if item.turned { shown = rotate(-90deg, reflow: true, shown) }
  block(breakable: false, width: 100%, {
    set align(center)
    set par(justify: false)
    shown
    if item.caption != () { block(above: 0.6em, text(size: 0.9em, style: "italic", words(item.caption))) }
  })
}

#let cover(item) = page(header: none, footer: none, margin: margin * 1.25, {
  set align(center)
  set par(justify: false)
  v(1fr)
  line(length: 100%, stroke: 2pt + accent)
  block(above: 1.6em, below: 1.6em, title-text(item.title, theme.title_size * 1.45pt))
  line(length: 100%, stroke: 0.6pt + accent)
  v(0.6fr)
  if item.picture != none { picture(item.picture) }
  v(0.6fr)
  for each in item.title.lines { block(text(size: 1.3em, style: "italic", hyphenate: false, words(each))) }
  v(1fr)
})

#let set-block(item) = {
  let all(items) = items.map(set-block).join()
  if item.kind == "paragraph" { paragraph(item) }
  else if item.kind == "heading" { heading(level: item.level, directed(item, words(item.spans))) }
  else if item.kind == "table" { ruled-table(item) }
  else if item.kind == "note" { note(item) }
  else if item.kind == "divider" { align(center, block(inset: (y: 0.5em), line(length: 30%, stroke: 0.5pt + faint))) }
  else if item.kind == "title" { title-block(item) }
  else if item.kind == "facts" { facts-box(item) }
  else if item.kind == "picture" { picture(item) }
  else if item.kind == "box" { set-apart(item, all(item.blocks)) }
  else if item.kind == "slip" { slip(item.columns.map(((blocks, width)) => (all(blocks), width * 1mm))) }
  else if item.kind == "page" { block(height: item.height * 1mm, align(horizon, picture(item.picture))) }
  else if item.kind == "space" { block(height: item.height * 1mm) }
  else if item.kind == "mark" { place(mark(item.name)) }
  else if item.kind == "float" {
    place(
      if item.place == "top" { top } else { bottom },
      float: true, scope: if item.across { "parent" } else { "column" }, clearance: item.clearance * 1mm,
      block(width: 100%, {
        place(mark(item.name + " top"))
        if item.bookmark != "" { place(hide(heading(item.bookmark, outlined: false, bookmarked: true))) }
        all(item.blocks)
        place(bottom, mark(item.name + " bottom"))
      }),
    )
  } else { panic("unknown block", item.kind) }
}

#let small-print(left, right) = {
  set text(font: family(theme.table_font), size: theme.table_size * 0.92pt, fill: faint)
  set par(justify: false)
  grid(columns: (1fr, auto), gutter: 1em, left, right)
}

// A phrase, with what the page knows in its placeholders.
#let filled(parts, ..values) = parts.map(part => if type(part) == str { part } else { values.at(part.fill) }).join()

// The section that a page opens in.
#let section-here() = {
  let sections = query(heading.where(level: 1, outlined: true))
  let before = sections.filter(each => each.location().page() < here().page())
  let on-page = sections.filter(each => each.location().page() == here().page())
  let opens(section) = {
    let at = section.location().position()
    at.x < margin + 4mm and at.y < (given.top + 8) * 1mm
  }
  if on-page != () and (before == () or opens(on-page.first())) { on-page.first().body }
  else if before != () { before.last().body }
}

#set page(
  width: given.paper.at(0) * 1mm, height: given.paper.at(1) * 1mm,
  margin: (x: margin, top: given.top * 1mm, bottom: given.bottom * 1mm),
  header-ascent: 3mm, footer-descent: 4mm,
  header: if given.running_heads and (given.head != "" or given.section_head != ()) {
    context if here().page() > query(<first-page>).first().location().page() {
      let section = section-here()
      small-print(given.head, box(height: 1em, clip: true, if section != none { filled(given.section_head, section: section) }))
      block(above: 0.35em, line(length: 100%, stroke: 0.4pt + rule))
    }
  },
  footer: if given.running_heads {
    context small-print(given.foot, filled(given.folio, page: counter(page).display(), pages: str(counter(page).final().first())))
  },
)

#let whole = json("blocks.json")
#if whole.cover != none { cover(whole.cover) }
#for (index, part) in whole.parts.enumerate() {
  page(columns: part.columns, {
    if index == 0 { counter(page).update(1); place[#metadata(none)<first-page>] }
    part.blocks.map(set-block).join()
  })
}
