// Reads what basketql.use.report.packing wrote.

const byId = (id) => document.getElementById(id);
// The page's facts, with `columns` of numbers. main.js fills it in.
const data = {};

async function inflated(id) {
  const text = atob(byId(id).textContent), bytes = new Uint8Array(text.length);
  for (let place = 0; place < text.length; place++) bytes[place] = text.charCodeAt(place);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

function unpacked(bytes) {
  let start = bytes.indexOf(10) + 1;
  const facts = JSON.parse(new TextDecoder().decode(bytes.subarray(0, start))), columns = {};
  for (const [name, length, width, low] of facts.layout) {
    const numbers = columns[name] = new Float64Array(length).fill(low);
    for (let plane = 0; plane < width; plane++, start += length) {
      const unit = 256 ** plane;
      for (let place = 0; place < length; place++) numbers[place] += unit * bytes[start + place];
    }
  }
  return { ...facts, columns };
}
