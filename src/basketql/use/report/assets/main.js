// One state, from which every view is drawn.

const SLIDERS = ["support", "confidence", "lift"];
const state = { item: null, sort: "lift", isAscending: false, rows: {} };

// A slider runs from the lowest value to the highest on a logarithmic scale, and stops at what its label says.
function threshold(name, segment) {
  const [low, high] = rangeIn(segment, name), place = byId(name).value / 100;
  const exact = low * (high / low) ** place, unit = 10 ** (Math.floor(Math.log10(exact)) - (high / low < 3 && name === "lift" ? 2 : 1));
  const least = segment.held ? Number((Math.floor(exact / unit + 1e-9) * unit).toPrecision(6)) : 0;
  byId(`${name}-value`).value = name === "lift" ? digits(least, 3) : percent(least);
  return place ? least : 0;
}

function currentView() {
  const segment = data.segments[byId("segment")?.value ?? 0];
  const terms = [...state.item === null ? [] : [termOfItem(state.item)], ...termsOf(byId("search").value)];
  if (!byId("rules")) return { segment, terms };
  const least = SLIDERS.map((name) => [name, threshold(name, segment)]).filter(([, value]) => value), hidesVariants = byId("essential").checked;
  const matches = (rule) => (!hidesVariants || rule.isEssential) && least.every(([name, value]) => rule[name] >= value)
    && terms.every((term) => hasAny(rule.left, term) || hasAny(rule.right, term));
  const rules = sortedRules(segment, state.sort, state.isAscending).filter(matches);
  const missing = missingOf(data.missingRules, segment.place, terms, hidesVariants || least.length > 0);
  return { segment, terms, least, hidesVariants, matches, rules, missing };
}

function chooseItem(item) {
  state.item = state.item === item ? null : item;
  restart();
  // The button that was pressed is gone, and the keyboard must go on from somewhere.
  byId(state.item === null ? "search" : "chosen-item").focus({ preventScroll: true });
}

function drawChart(id, describe) {
  const place = byId(id);
  place.hidden = false;
  const chart = describe(place.clientWidth);
  byId(`${id}-empty`).hidden = Boolean(chart);
  place.hidden = !chart;
  if (!chart) return;
  const isNew = !place.data;
  Plotly.react(place, chart[0], { ...chart[1], width: place.clientWidth }, { displayModeBar: false });
  if (isNew) place.on("plotly_click", ({ points: [{ customdata }] }) => {
    if (customdata) setTimeout(() => "rule" in customdata ? showRule(ruleAt(customdata.rule, state.view.segment)) : chooseItem(customdata.item));
  });
}

function pictures({ segment, terms, rules }) {
  const isWanted = (item) => !terms.length || terms.some((term) => term.items.has(item));
  const charts = {
    scatter: (width) => scatterChart(rules, segment, width),
    matrix: (width) => matrixChart(isWanted, width),
    validation: () => validationChart(rules),
    frequencies: () => frequencyChart(isWanted),
    sizes: sizeChart,
  };
  const present = Object.entries(charts).filter(([id]) => byId(id));
  return [() => rules && drawNetwork(rules), loadChartLibrary, ...present.map((chart) => () => drawChart(...chart))];
}

function loadChartLibrary() {
  if (!window.Plotly) document.body.append(element("script", { textContent: state.librarySource }));
}

function update() {
  const view = state.view = currentView();
  drawHeadlines(view);
  if (view.rules) for (const draw of [drawFindings, drawRules]) draw(view);
  drawChosen(view);
  if (view.rules) drawStatus(view);
  drawProduct(view);
  drawListings(view);
  // The text is ready at once. The pictures follow one at a time, and give way to the next change.
  const waiting = pictures(view);
  const drawNext = () => {
    document.body.setAttribute("aria-busy", waiting.length > 0);
    if (waiting.length) state.timer = setTimeout(() => { waiting.shift()(); drawNext(); }, 10);
  };
  clearTimeout(state.timer);
  drawNext();
}

function restart() {
  state.rows = {};
  update();
}

function listen() {
  byId("controls").oninput = restart;
  byId("controls").onsubmit = (event) => event.preventDefault();
  byId("controls").onreset = () => { state.item = null; setTimeout(restart); };
  byId("chosen-item").onclick = () => chooseItem(null);
  byId("detail").onclick = (event) => {
    const { left, right, top, bottom } = byId("detail").getBoundingClientRect();
    if (event.target === byId("detail") && (event.x < left || event.x > right || event.y < top || event.y > bottom)) byId("detail").close();
  };
  let drawnWidth = innerWidth;
  onresize = () => { if (innerWidth !== drawnWidth) { drawnWidth = innerWidth; update(); } };
  // The pictures are drawn for a width, and paper has another.
  const setPrinting = (isPrinting) => {
    document.body.classList.toggle("printing", isPrinting);
    for (const note of document.querySelectorAll(".missing")) note.open = isPrinting;
    for (const draw of pictures(state.view)) draw();
  };
  onbeforeprint = () => setPrinting(true);
  onafterprint = () => setPrinting(false);
}

Promise.all([inflated("data"), inflated("library")]).then(([bytes, library]) => {
  Object.assign(data, unpacked(bytes));
  state.librarySource = new TextDecoder().decode(library);
  indexColumns();
  listen();
  update();
});
