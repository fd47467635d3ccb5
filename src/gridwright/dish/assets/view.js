// The dish by day, its DNA and its population.

function buildView(panel, data) {
  const { spacing, colours, counts, dnas } = data;
  const [rows, columns] = data.shape;
  const codes = bytesOf(data.codes);

  function cellAt(x, y, step) {
    const code = codes[(step * rows + y) * columns + x];
    return {
      density: code % colours.length,
      total: (code % data.wrongBit) >> data.totalShift,
      isWrong: code >= data.wrongBit,
    };
  }

  function paint(context, edge, step) {
    const crosses = new Path2D();
    const gap = edge(1) >= 12 ? 1 : 0;
    context.fillStyle = "#0b0e1c";
    context.fillRect(0, 0, edge(columns), edge(rows));
    colours.forEach((colour, shown) => {
      context.fillStyle = colour;
      for (let y = 0; y < rows; y++) {
        for (let x = 0; x < columns; x++) {
          const { density, isWrong } = cellAt(x, y, step);
          if (density !== shown) continue;
          const [left, top, right, bottom] = [edge(x), edge(y), edge(x + 1), edge(y + 1)];
          context.fillRect(left, top, right - left - gap, bottom - top - gap);
          if (!isWrong) continue;
          crosses.moveTo(left, top);
          crosses.lineTo(right, bottom);
          crosses.moveTo(right, top);
          crosses.lineTo(left, bottom);
        }
      }
    });
    Object.assign(context, { strokeStyle: data.wrongColour, lineWidth: Math.max(1, edge(1) / 9) });
    context.stroke(crosses);
  }

  function describe(x, y, step) {
    const { density, total, isWrong } = cellAt(x, y, step);
    const place = `Row ${y * spacing + 1}, column ${x * spacing + 1}`;
    const rule = `With its neighbours it totals ${total}, so the DNA says ${signed(dnas[step][total])}.`;
    return `${place}: density ${density}. ${rule}${isWrong ? " The output has this cell wrong." : ""}`;
  }

  const board = panel.board({ columns, rows, paint, describe });
  const entries = dnas[0].map((_, total) => {
    const change = element("dd");
    const entry = element("div", {}, element("dt", {}, `${total}`), change);
    panel.onStep((step) => {
      change.textContent = signed(dnas[step][total]);
      entry.ariaCurrent = board.pointed && cellAt(board.pointed.x, board.pointed.y, step).total === total;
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
    panel.chart({ title: "Population", series: series.reverse(), stacked: true, height: 150 }),
  );
  panel.card(
    "",
    legend([
      ...colours.map((background, density) => ({ background, label: `density ${density} (${data.symbols[density]})` })),
      { label: "wrong in the output", symbol: "✕", background: colours[0], style: `color:${data.wrongColour}` },
    ]),
  );
}
