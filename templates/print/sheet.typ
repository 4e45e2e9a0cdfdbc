// A character's sheet: each tab of the page is a band of columns.
#import "blocks.typ": *
#show: printout

#masthead(data.byline)

#let width(column) = {
  let styles = column.map(it => it.style)
  if "inventory" in styles { 2fr } else if "attacks" in styles or "entries" in styles { 1.35fr } else { 1fr }
}

#for band in data.bands {
  if band.columns.len() > 0 {
    block(above: 13pt, grid(
      columns: band.columns.map(width) + if band.columns.len() == 1 { (1fr,) }, column-gutter: 12pt,
      ..band.columns.map(column => column.map(section).join()),
    ))
  }
  band.below.map(section).join()
}

#v(6pt)
#for remark in data.remarks { par(muted(remark)) }
#text(size: 7pt, fill: grey, data.credit)
