// The room: a lamp is a bar that lies the way it shines, and lit lines are bands of light.

function buildView(panel, { room, colours, scenes, lessons }) {
  const size = room.length;
  const switches = scenes.map((scene) => bytesOf(scene.on));
  const isOn = (step, x, y) => (switches[step][(y * size + x) >> 3] << (y * size + x) % 8) & 128;
  const beams = (step, x, y) => Number(scenes[step].rows[y]) + Number(scenes[step].columns[x]);
  const grounds = [colours.dark, colours.lit, colours.litTwice];

  // Only our own solver has lessons. The answer keeps the last, and the dark room has none.
  const lessonAt = (step) => lessons[Math.min(step, lessons.length) - 1];
  const hasCell = (cells, x, y) => cells.some(([row, column]) => row === y && column === x);

  function paintLesson(context, edge, step) {
    const { lines, proven, under_test: underTest } = lessonAt(step);
    const [rows, columns] = lines;
    const box = (x, y, wide, high) => {
      const [width, height] = [edge(x + 1) - edge(x), edge(y + 1) - edge(y)];
      const [dx, dy] = [(width * (1 - wide)) / 2, (height * (1 - high)) / 2];
      return [edge(x) + dx, edge(y) + dy, width * wide, height * high];
    };
    context.fillStyle = colours.dark;
    context.fillRect(0, 0, edge(size), edge(size));
    for (const [letter, colour] of [["M", colours.masked], ["S", colours.solved]]) {
      Object.assign(context, { fillStyle: colour, globalAlpha: 0.7 });
      for (let i = 0; i < size; i++) {
        if (rows[i] === letter) context.fillRect(0, edge(i), edge(size), edge(i + 1) - edge(i));
        if (columns[i] === letter) context.fillRect(edge(i), 0, edge(i + 1) - edge(i), edge(size));
      }
    }
    Object.assign(context, { fillStyle: colours.on, globalAlpha: 1 });
    for (let cell = 0; cell < size * size; cell++) {
      const [x, y] = [cell % size, Math.floor(cell / size)];
      if (isOn(step, x, y)) context.fillRect(...box(x, y, 0.45, 0.45));
    }
    context.fillStyle = colours.proven;
    for (const [y, x] of proven) {
      context.fillRect(...(room[y][x] === "H" ? box(x, y, 1, 0.4) : box(x, y, 0.4, 1)));
    }
    context.fillStyle = colours.underTest;
    for (const [y, x] of underTest) context.fillRect(...box(x, y, 0.9, 0.9));
  }

  function paint(context, edge, step) {
    if (lessonAt(step) && !scenes[step].isAnswer && panel.isOn("knowledge")) {
      return paintLesson(context, edge, step);
    }
    const concealed = panel.isOn("conceal");
    const crosses = new Path2D();
    for (let y = 0; y < size; y++) {
      for (let x = 0; x < size; x++) {
        const [left, top] = [edge(x), edge(y)];
        const [width, height] = [edge(x + 1) - left, edge(y + 1) - top];
        const [lit, on] = [beams(step, x, y), isOn(step, x, y)];
        context.fillStyle = grounds[lit];
        context.fillRect(left, top, width, height);
        if (scenes[step].isAnswer && !lit) {
          crosses.moveTo(left, top);
          crosses.lineTo(left + width, top + height);
          crosses.moveTo(left + width, top);
          crosses.lineTo(left, top + height);
        } else if (on || !concealed) {
          const [long, short] = concealed ? [0.7, 0.7] : on ? [0.96, 0.5] : [0.6, 0.14];
          const [wide, high] = room[y][x] === "H" ? [long, short] : [short, long];
          context.fillStyle = on ? colours.on : lit ? colours.offInLight : colours.offInDark;
          const [dx, dy] = [(width * (1 - wide)) / 2, (height * (1 - high)) / 2];
          context.fillRect(left + dx, top + dy, width * wide, height * high);
        }
      }
    }
    Object.assign(context, { strokeStyle: colours.missed, lineWidth: Math.max(1, edge(1) / 12) });
    context.stroke(crosses);
  }

  function describe(x, y, step) {
    const kind = room[y][x] === "H" ? "an H lamp" : "a V lamp";
    const { rows, columns } = scenes[step];
    const sources = [rows[y] === "1" && "row", columns[x] === "1" && "column"].filter(Boolean);
    const light = sources.length ? `lit along its ${sources.join(" and ")}` : "dark";
    const lamp = `${panel.isOn("conceal") ? "a lamp" : kind}, ${isOn(step, x, y) ? "on" : "off"}`;
    const { proven = [], under_test: underTest = [] } = lessonAt(step) ?? {};
    const known = hasCell(proven, x, y) ? ", proven" : hasCell(underTest, x, y) ? ", under test" : "";
    return `Row ${y + 1}, column ${x + 1}: ${lamp}${known}; the cell is ${light}.`;
  }

  function addLessonCard() {
    const aim = element("p", { class: "aim" });
    panel.onStep((step) => {
      const edgeText = step ? "Every line of one side is solved: its lamps are the answer." : "It knows nothing yet.";
      aim.textContent = lessons[step - 1]?.aim ?? edgeText;
    });
    const known = (figure) => (step) => (lessonAt(step) ? figure(lessonAt(step)) : 0);
    const count = (letters) => known(({ lines }) =>
      lines.map((side) => [...side].filter((letter) => letters.includes(letter)).length).join(" + "));
    panel.card(
      "What the solver knows after the reply",
      aim,
      panel.stats({
        "Solved lines": count("S"),
        "Masked lines": count("SM"),
        "Proven lamps": known(({ proven }) => proven.length),
        "Under test": known((lesson) => lesson.under_test.length),
        Hypotheses: (step) => lessonAt(step)?.hypotheses ?? 1,
        "Bits gained": (step) => lessons[step - 1]?.bits?.toFixed(1) ?? "–",
      }),
      legend([
        { label: "masked line", background: colours.masked },
        { label: "solved line", background: colours.solved },
        { label: "proven lamp", symbol: "▬", background: colours.solved, style: `color:${colours.proven}` },
        { label: "under test", background: colours.underTest },
        { label: "on", symbol: "▪", background: colours.dark, style: `color:${colours.on}` },
      ]),
    );
  }

  if (lessons.length) addLessonCard();
  const sum = element("p", { class: "note sum" });
  panel.onStep((step) => {
    const { darkRows, darkColumns, lit } = scenes[step];
    const cells = formatNumber(size * size);
    sum.textContent = `A program is told only the lit cells: ${cells} − ${darkRows} × ${darkColumns} = ${formatNumber(lit)}.`;
  });
  const figure = (name) => (step) => scenes[step][name];
  const series = (name, colour) => [{ values: scenes.map((scene) => scene[name]), colour }];
  panel.card(
    "",
    panel.stats({
      "Lit cells": figure("lit"),
      "Lamps on": figure("lamps"),
      "Dark rows": figure("darkRows"),
      "Dark columns": figure("darkColumns"),
    }),
    sum,
  );
  panel.card(
    "",
    panel.chart({ title: "Lit cells", series: series("lit", "var(--orange)"), top: size * size }),
    panel.chart({ title: "Dark rows", series: series("darkRows", "var(--blue)"), top: size }),
    panel.chart({ title: "Dark columns", series: series("darkColumns", "var(--purple)"), top: size }),
  );
  const lamp = (label, symbol) => ({ label, symbol, background: colours.lit, style: `color:${colours.on}` });
  panel.card(
    "",
    legend([
      { label: "dark", background: colours.dark },
      { label: "lit", background: colours.lit },
      { label: "lit both ways", background: colours.litTwice },
      lamp("H lamp on: lights its row", "▬"),
      lamp("V lamp on: lights its column", "▮"),
      { label: "lamp off", symbol: "–", background: colours.dark, style: "color:#8d99cc" },
      { label: "left dark by the answer", symbol: "✕", background: colours.dark, style: `color:${colours.missed}` },
    ]),
    panel.toggles({
      conceal: { label: "Conceal which way the lamps shine", key: "c" },
      ...(lessons.length && { knowledge: { label: "Draw what the solver knows", key: "k", checked: true } }),
    }),
  );
  panel.board({ columns: size, rows: size, paint, describe });
}
