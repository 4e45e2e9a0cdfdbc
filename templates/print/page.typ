// What every printout shares. `data` holds users' text: show it, and never `eval` it.
#let data = json(bytes(sys.inputs.data))
#let accent = rgb((
  teal: "#17635f", blue: "#2353a3", violet: "#62389f", crimson: "#9c2436", amber: "#844a05", green: "#2c6427",
).at(data.accent))
#let tint = accent.lighten(93%)
#let grey = luma(85)
#let hairline = 0.4pt + luma(195)

#let muted(body) = text(fill: grey, size: 0.88em, body)
#let noted(name, note) = if note == "" { name } else [#name #muted(emph(note))]
#let caps(body) = text(fill: accent, weight: "bold", size: 0.85em, tracking: 0.06em, upper(body))

#let printout(body) = {
  set document(title: data.name, date: datetime.today())
  set text(font: "Libertinus Serif", size: 9.5pt, number-width: "tabular")
  set par(leading: 0.45em, spacing: 0.6em)
  set block(spacing: 0.6em)
  set page(
    paper: if data.paper == "letter" { "us-letter" } else { "a4" },
    margin: (x: 12mm, top: 12mm, bottom: 16mm),
    footer: context muted[#data.name #h(1fr) #counter(page).display("1 / 1", both: true)],
  )
  body
}

// Inputs are text, and Typst reads base64 only inside an SVG.
#let portrait() = image(width: 26mm, bytes(
  "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100'>"
    + "<image width='100' height='100' href='data:image/png;base64," + data.portrait + "'/></svg>",
))

#let masthead(byline) = {
  let words = {
    text(size: if data.name.clusters().len() > 40 { 14pt } else { 24pt }, weight: "bold", data.name)
    parbreak()
    [#text(size: 11.5pt, byline) #h(1fr) #caps(data.setting)]
  }
  block(width: 100%, inset: (bottom: 7pt), below: 10pt, stroke: (bottom: 1.5pt + accent), if data.portrait == none {
    words
  } else {
    grid(columns: (auto, 1fr), gutter: 10pt, align: bottom, box(radius: 4pt, clip: true, portrait()), words)
  })
  if "letters-missing" in sys.inputs {
    block(width: 100%, inset: 5pt, below: 10pt, fill: tint)[
      Some letters are printed as boxes, because the server has no font for them.
      Its host can install one, such as Noto.
    ]
  }
}
