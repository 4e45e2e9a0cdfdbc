// One function for each style of block that sheets/print/blocks.py makes.
#import "page.typ": *

#let ruled = table.with(stroke: (_, _) => (bottom: hairline), inset: (x: 2pt, y: 3.2pt))
#let facts(pairs) = pairs.map(((name, value)) => [#muted(name)~#strong(value)]).join([#h(0.5em) ])
#let spare(count) = for _ in range(count) { block(width: 100%, height: 14pt, spacing: 0pt, stroke: (bottom: hairline)) }

// Words go after their label and wrap; a number goes to the right.
#let pairs(it) = if it.rows.len() > 0 {
  ruled(columns: (1fr, auto), align: (left, right), ..it.rows.map(((name, value)) => {
    if value.len() > 18 { table.cell(colspan: 2, align: left)[#muted(name) \ #value] } else { (name, strong(value)) }
  }).flatten())
}

#let health(it) = {
  block(width: 100%, height: 50pt, inset: 6pt, radius: 3pt, stroke: 0.8pt + accent)[
    #text(size: 18pt, weight: "bold", it.current) #muted[of] #text(size: 12pt, weight: "bold", it.max)
    #h(1fr) #emph(it.state)
  ]
  pairs(it)
}

#let tiles(it) = grid(
  columns: (1fr,) * if it.rows.len() in (2, 4) { 2 } else { 3 },
  stroke: 2.5pt + white, inset: (x: 3pt, y: 6pt), align: center + top,
  ..it.rows.map(((name, value)) => grid.cell(fill: tint, breakable: false)[
    #text(size: if value.clusters().len() > 7 { 9.5pt } else { 14pt }, weight: "bold", value) \
    #text(hyphenate: name.split(" ").any(word => word.len() > 12), muted(name))
  ]),
)

#let cells(it) = ruled(
  columns: (1fr,) + (auto,) * it.head.len(),
  align: (x, _) => if x == 0 { left } else { right },
  table.header([], ..it.head.map(muted)),
  ..it.rows.map(row => (noted(row.name, row.note), ..row.cells.map(strong))).flatten(),
)

#let attacks(it) = {
  ruled(columns: 1fr, ..it.rows.map(row => table.cell(breakable: false)[
    #noted(strong(row.name), row.note) \ #facts(row.facts)
  ]))
}

#let described(name, words) = if words == "" { name } else [#name \ #muted(words)]

#let effects(it) = {
  ruled(columns: 1fr, ..it.rows.map(row => described(noted(strong(row.name), row.note), row.text)))
  spare(2)
}

// A box for each use, crossed if it is spent.
#let counters(it) = ruled(columns: (1fr, auto), align: (left, right), ..it.rows.map(row => (
  row.name,
  if row.max < 1 or row.max > 10 [*#row.left* #muted[of] #row.max] else {
    range(row.max).map(index => box(width: 6.5pt, height: 6.5pt, stroke: 0.5pt + grey, {
      if index < row.max - row.left { line(start: (0%, 100%), end: (100%, 0%), stroke: 0.8pt) }
    })).join(h(2pt))
  },
)).flatten())

#let entries(it) = ruled(columns: (1fr,) * if "wide" in it { 3 } else { 1 }, column-gutter: 12pt, ..it.rows.map(row => {
  table.cell(breakable: row.text.len() > 1500, {
    strong(row.name)
    if row.facts.len() > 0 [ #muted(row.facts.map(fact => fact.join(" ").trim()).join(" · "))]
    if row.text != "" [ \ #text(size: 0.92em, row.text)]
  })
}))

#let inventory(it) = {
  ruled(
    columns: (1fr, auto, auto), align: (left, right, right), inset: (x: 4pt, y: 3.2pt),
    table.header(muted[Item], muted[Quantity], muted(it.unit)),
    ..it.rows.map(row => (
      pad(left: calc.min(row.depth, 10) * 8pt, described(noted(row.name, row.note), row.text)), row.quantity, row.load,
    )).flatten(),
  )
  spare(4)
}

#let prose(it) = for row in it.rows {
  let words = row.runs.map(run => {
    run.styles.fold(run.text, (body, style) => (strong: strong, em: emph, s: strike).at(style)(body))
  }).join()
  block(inset: (left: calc.min(row.depth, 10) * 14pt), sticky: row.heading, above: if row.heading { 1em } else { 0.7em }, {
    if row.marker != "" { place(dx: -23pt, box(width: 20pt, align(right, row.marker))) }
    if row.heading { text(size: 1.1em, weight: "bold", words) } else { words }
  })
}

#let styles = (
  health: health, tiles: tiles, pairs: pairs, table: cells, attacks: attacks, effects: effects,
  counters: counters, entries: entries, inventory: inventory, prose: prose,
)

// A short block stays in one piece.
#let is-short(it) = it.rows.len() <= 8 and it.style in ("health", "tiles", "table", "counters")

#let section(it) = block(width: 100%, above: 13pt, below: 13pt, breakable: not is-short(it), {
  block(width: 100%, sticky: true, inset: (bottom: 3pt), below: 3pt, stroke: (bottom: 0.7pt + accent), caps(it.name))
  set block(spacing: 3pt)
  styles.at(it.style)(it)
})
