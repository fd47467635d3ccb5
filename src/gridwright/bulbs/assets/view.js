// The room: a lamp is a bar that lies the way it shines, and lit lines are bands of light.
// `lesson` has a step for each scene if our solver has just played, and is otherwise empty.

const UNTAUGHT = { under_test: [], masked: [[], []], proven: [] };
const MARKS_ACROSS = 55; // the lesson's marks are at least this fraction of the board, to be seen

function buildView(panel, { room, colours, scenes, lesson, terms }) {
  const size = room.length;
  const switches = scenes.map((scene) => bytesOf(scene.on));
  const isOn = (step, x, y) => (switches[step][(y * size + x) >> 3] << (y * size + x) % 8) & 128;
  const taught = (step) => lesson[step] ?? UNTAUGHT;
  const provenBy = (step) => lesson.slice(0, step + 1).flatMap(({ proven }) => proven);
  const hasCell = (cells, x, y) => cells.some(([row, column]) => row === y && column === x);

  function ground(step, x, y) {
    const [rows, columns] = taught(step).masked;
    const beams = Number(scenes[step].rows[y]) + Number(scenes[step].columns[x]);
    const masks = rows.includes(y) + columns.includes(x);
    if (beams && beams === masks) return "masked";
    return ["dark", "lit", "litTwice"][beams - masks];
  }

  function paint(context, edge, step) {
    const concealed = panel.isOn("conceal");
    const crosses = new Path2D();
    for (let y = 0; y < size; y++) {
      for (let x = 0; x < size; x++) {
        const [left, top] = [edge(x), edge(y)];
        const [width, height] = [edge(x + 1) - left, edge(y + 1) - top];
        const [light, on] = [ground(step, x, y), isOn(step, x, y)];
        context.fillStyle = colours[light];
        context.fillRect(left, top, width, height);
        if (scenes[step].isAnswer && light === "dark") {
          crosses.moveTo(left, top);
          crosses.lineTo(left + width, top + height);
          crosses.moveTo(left + width, top);
          crosses.lineTo(left, top + height);
        } else if (on || !concealed || !step) {
          const [long, short] = concealed ? (on ? [0.7, 0.7] : [0.4, 0.4]) : on ? [0.96, 0.5] : [0.6, 0.14];
          const [wide, high] = room[y][x] === "H" ? [long, short] : [short, long];
          context.fillStyle = on ? colours.on : light === "dark" ? colours.offInDark : colours.offInLight;
          const [dx, dy] = [(width * (1 - wide)) / 2, (height * (1 - high)) / 2];
          context.fillRect(left + dx, top + dy, width * wide, height * high);
        }
      }
    }
    Object.assign(context, { strokeStyle: colours.missed, lineWidth: Math.max(1, edge(1) / 12) });
    context.stroke(crosses);
    markKnowledge(context, edge, step);
  }

  // Lamps under test are discs if on and rings if off. Proven ones are bars.
  function markKnowledge(context, edge, step) {
    const unit = Math.max((0.7 * edge(size)) / size, edge(size) / MARKS_ACROSS);
    const middle = (cell) => (edge(cell) + edge(cell + 1)) / 2;
    const mark = (fillStyle, strokeStyle, weight, trace) => {
      Object.assign(context, { fillStyle, strokeStyle, lineWidth: weight * unit });
      context.beginPath();
      trace();
      context.fill();
      context.stroke();
    };
    for (const [y, x] of taught(step).under_test) {
      const circle = () => context.arc(middle(x), middle(y), unit / 2, 0, 2 * Math.PI);
      if (isOn(step, x, y)) mark(colours.underTest, colours.proven, 0.12, circle);
      else mark(colours.dark, colours.underTest, 0.2, circle);
    }
    for (const [y, x] of provenBy(step)) {
      const isNew = hasCell(taught(step).proven, x, y);
      const [long, short] = (isNew ? [1.2, 0.45] : [0.85, 0.33]).map((share) => share * unit);
      const [wide, high] = room[y][x] === "H" ? [long, short] : [short, long];
      const fill = isNew ? colours.newlyProven : isOn(step, x, y) ? colours.on : colours.proven;
      const bar = () => context.rect(middle(x) - wide / 2, middle(y) - high / 2, wide, high);
      mark(fill, fill === colours.on ? colours.proven : colours.dark, 0.08, bar);
    }
  }

  function describe(x, y, step) {
    const isProven = hasCell(provenBy(step), x, y);
    const kind = panel.isOn("conceal") && !isProven ? "a lamp" : room[y][x] === "H" ? "an H lamp" : "a V lamp";
    const { rows, columns } = scenes[step];
    const sources = [rows[y] === "1" && "row", columns[x] === "1" && "column"].filter(Boolean);
    const light = sources.length ? `lit along its ${sources.join(" and ")}` : "dark";
    const known = isProven ? ", proven" : hasCell(taught(step).under_test, x, y) ? ", under test" : "";
    return `Row ${y + 1}, column ${x + 1}: ${kind}, ${isOn(step, x, y) ? "on" : "off"}${known}; the cell is ${light}.`;
  }

  // A room of 4 x 4, in which a V masks the column of the lamp under test.
  function maskExample(kind, caption) {
    const cells = Array.from({ length: 16 }, (_, cell) => {
      const light = cell % 4 === 1 ? "masked" : kind === "H" && cell >> 2 === 2 ? "lit" : "dark";
      const [letter, colour] = { 1: ["V", "on"], 9: [kind, "underTest"] }[cell] ?? ["", light];
      return element("span", { style: `background:${colours[colour]};color:${colours.proven}` }, letter);
    });
    return element("figure", {}, element("div", {}, ...cells), element("figcaption", {}, caption));
  }

  function addLesson() {
    const explain = (term) => element("p", { class: "term" }, element("b", {}, `${term}: `), terms[term]);
    const example = element("div", { class: "example" },
      maskExample("H", "The blue V masks the column. If the pink lamp is H, it adds a row."),
      maskExample("V", "If it is V, it adds nothing: the column was lit already."));
    const card = panel.card("");
    card.classList.add("lesson");
    let shown;
    panel.onStep((step) => {
      if (step === shown) return; // so that a selection outlasts the pointer's moves
      shown = step;
      const parts = Object.entries(lesson[step].paragraphs).flatMap(([heading, text]) => [
        element("h3", {}, heading),
        element("p", {}, text),
        ...lesson[step].terms[heading].map(explain),
        ...(lesson[step].terms[heading].includes("mask") ? [example] : []),
      ]);
      card.replaceChildren(...parts);
    });
    const solved = (kind, axis) => scenes.map((_, step) =>
      new Set(provenBy(step).filter(([y, x]) => room[y][x] === kind).map((cell) => cell[axis])).size);
    panel.card("", chart("Rows solved", solved("H", 0), "blue", size), chart("Columns solved", solved("V", 1), "purple", size));
    panel.card("", element("details", {}, element("summary", {}, "All the terms"), ...Object.keys(terms).map(explain)));
  }

  function addFigures() {
    const sum = element("p", { class: "note sum" });
    panel.onStep((step) => {
      const { darkRows, darkColumns, lit } = scenes[step];
      const cells = formatNumber(size * size);
      sum.textContent = `A program is told only the lit cells: ${cells} − ${darkRows} × ${darkColumns} = ${formatNumber(lit)}.`;
    });
    const figure = (name) => (step) => scenes[step][name];
    const stats = panel.stats({
      "Lit cells": figure("lit"),
      "Lamps on": figure("lamps"),
      "Dark rows": figure("darkRows"),
      "Dark columns": figure("darkColumns"),
    });
    panel.card("", stats, sum);
  }

  function addCharts() {
    const values = (name) => scenes.map((scene) => scene[name]);
    panel.card(
      "",
      chart("Lit cells", values("lit"), "orange", size * size),
      chart("Dark rows", values("darkRows"), "blue", size),
      chart("Dark columns", values("darkColumns"), "purple", size),
    );
    panel.card("", element("p", { class: "note" },
      "An exchange holds experiments and replies, but not the reasons for them, so this page has no lesson. " +
      "To have our solver play the room and explain each step, give “gridwright bulbs view” the room alone."));
  }

  const chart = (title, values, colour, top) =>
    panel.chart({ title, series: [{ values, colour: `var(--${colour})` }], top });
  const area = (label, colour) => ({ label, background: colours[colour] });
  const symbol = (label, symbol, colour, ground = "dark") =>
    ({ ...area(label, ground), symbol, style: `color:${colours[colour]}` });
  const key = lesson.length
    ? [
        area("lit both ways", "litTwice"),
        area("lit by a mask", "masked"),
        symbol("on, as a mask", "■", "on", "masked"),
        symbol("under test, on", "●", "underTest"),
        symbol("under test, off", "○", "underTest"),
        symbol("proven H", "▬", "proven"),
        symbol("proven V", "▮", "proven"),
        symbol("proven, and on as a mask", "▬", "on"),
        symbol("just proven", "▬", "newlyProven"),
      ]
    : [
        area("lit both ways", "litTwice"),
        symbol("H lamp on", "▬", "on", "lit"),
        symbol("V lamp on", "▮", "on", "lit"),
        symbol("lamp off", "–", "offInDark"),
        symbol("left dark by the answer", "✕", "missed"),
      ];

  panel.card("The goal", element("p", { class: "goal" },
    `Light the room with ${size} lamps: an H lamp, which lights its row, in every row, or a V lamp, which lights ` +
    "its column, in every column. The kinds are hidden. An experiment switches on any lamps, and the reply is " +
    "the number of lit cells. The fewer experiments, the better."));
  if (lesson.length) addLesson();
  addFigures();
  if (!lesson.length) addCharts();
  const conceal = { label: "Conceal which way unproven lamps shine", key: "c", checked: lesson.length > 0 };
  panel.card("", panel.toggles({ conceal }));
  panel.stage.append(legend([area("dark", "dark"), area("lit", "lit"), ...key]));
  panel.board({ columns: size, rows: size, paint, describe });
}
