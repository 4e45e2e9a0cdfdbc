// The party, shrunk to fit one page unless that would make it too small to read.
#import "page.typ": *
#show: printout

#let count = data.head.len()
#let comparison = table(
  columns: (if count > 4 { 1.7fr } else { 1fr },) + (1fr,) * count,
  align: (x, y) => if x == 0 { left } else { center } + if y == 0 { bottom } else { top },
  stroke: (_, _) => (bottom: hairline),
  inset: (x: 0.3em, y: 0.33em),
  table.header([], ..data.head.map(it => [#strong(it.name)#if it.note != "" [ \ #muted(it.note)]])),
  ..data.groups.map(group => (
    if group.name == "" { () } else { table.cell(colspan: count + 1, align: left, fill: tint, caps(group.name)) },
    group.rows,
  )).flatten(),
)

#let whole(size) = {
  masthead("The party")
  if count == 0 [No character has joined this campaign yet.] else { text(size: size, comparison) }
}

#layout(space => {
  let fits(size) = measure(whole(size), width: space.width).height <= space.height
  let size = (10pt, 9pt, 8pt, 7pt, 6pt).find(fits)
  whole(if size == none { 8pt } else { size })
})
