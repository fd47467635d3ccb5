// The dish by day, its DNA and its population.

function buildView(panel, data) {
  const { colours, counts, dnas, spans, isExact } = data;
  const [rows, columns] = data.shape;
  const codes = bytesOf(data.codes);
  const codeAt = ({ x, y }, step) => codes[(step * rows + y) * columns + x];
  const totalAt = (cell, step) => (isExact ? codeAt(cell, step) >> data.totalShift : null);
  const image = new ImageData(columns, rows);
  const palette = new Uint32Array(Uint8Array.from(data.palette.flatMap((rgb) => [...rgb, 255])).buffer);

  function paint(context, edge, step, rowEdge) {
    const pixels = new Uint32Array(image.data.buffer);
    for (let place = 0; place < pixels.length; place++) pixels[place] = palette[codes[step * pixels.length + place]];
    stretch(context, image);
    if (Math.min(edge(1), rowEdge(1)) >= 12) {
      context.fillStyle = "#0b0e1c";
      for (let x = 1; x < columns; x++) context.fillRect(edge(x) - 1, 0, 1, rowEdge(rows));
      for (let y = 1; y < rows; y++) context.fillRect(0, rowEdge(y) - 1, edge(columns), 1);
    }
    const { crosses = {}, ring } = data.marks[step] ?? {};
    context.beginPath();
    for (const place of Object.keys(crosses)) {
      const [x, y] = [place % columns, Math.floor(place / columns)];
      for (const [from, to] of [[x, x + 1], [x + 1, x]]) {
        context.moveTo(edge(from), rowEdge(y));
        context.lineTo(edge(to), rowEdge(y + 1));
      }
    }
    Object.assign(context, { strokeStyle: data.wrongColour, lineWidth: Math.max(1.5, Math.min(edge(1), rowEdge(1)) / 9) });
    context.stroke();
    if (!ring) return;
    const gap = 5 * devicePixelRatio;
    const [left, top] = [edge(ring[0]) - gap, rowEdge(ring[1]) - gap];
    for (const [strokeStyle, weight] of [[data.ringColour, 6], [data.wrongColour, 3]]) {
      Object.assign(context, { strokeStyle, lineWidth: weight * devicePixelRatio });
      context.strokeRect(left, top, edge(ring[2]) + gap - left, rowEdge(ring[3]) + gap - top);
    }
  }

  function cellsOf(name, [first, end, block, lead], place) {
    const edge = first - lead + place * block;
    const [from, to] = [Math.max(first, edge) + 1, Math.min(end, edge + block)];
    return from === to ? `${name} ${from}` : `${name}s ${from} to ${to}`;
  }

  function describe(x, y, step) {
    const [code, total] = [codeAt({ x, y }, step), totalAt({ x, y }, step)];
    const facts = isExact
      ? `density ${code % colours.length}. With its neighbours it totals ${total}, so the DNA says ${signed(dnas[step][total])}`
      : code ? `mean density ${(code - 1) / data.levels} to ${code / data.levels}` : "empty";
    const found = data.marks[step]?.crosses[y * columns + x];
    return `${cellsOf("Row", spans[0], y)}, ${cellsOf("column", spans[1], x)}: ${facts}.${found ? ` The output has ${found}.` : ""}`;
  }

  const board = panel.board({ columns, rows, tallness: data.stretch[0] / data.stretch[1], paint, describe });
  const entries = dnas[0].map((_, total) => {
    const change = element("dd");
    const entry = element("div", {}, element("dt", {}, `${total}`), change);
    panel.onStep((step) => {
      change.textContent = signed(dnas[step][total]);
      entry.ariaCurrent = board.pointed && totalAt(board.pointed, step) === total;
    });
    return entry;
  });
  const about = "Each day a cell changes by the entry for its total with its four neighbours, and stays within 0 to 3.";
  panel.card("DNA", element("dl", { class: "dna" }, ...entries), element("p", { class: "note" }, about));

  const figures = colours.map((_, density) => [`Density ${density}`, (step) => counts[step][density]]);
  const series = colours.map((colour, density) => ({ colour, values: counts.map((day) => day[density]) }));
  panel.card(
    "",
    panel.stats(Object.fromEntries(figures)),
    panel.chart({ title: "Living cells", series: series.slice(1).reverse(), stacked: true, height: 150 }),
  );
  const densities = colours.map((background, density) => ({ background, label: `density ${density} (${data.symbols[density]})` }));
  const marks = [
    { label: "the judge's fault", background: colours[0], style: `box-shadow:inset 0 0 0 2px ${data.wrongColour}` },
    { label: "wrong in the output", symbol: "✕", background: colours[0], style: `color:${data.wrongColour}` },
  ];
  panel.card("", legend([...densities, ...(Object.keys(data.marks).length ? marks : [])]));
}
