// The map: dragged, pinched and tapped. `view` is the centre shown, and map units to a pixel.
class MapView {
  static NEAREST_TAP = 44;
  static CLOSEST = 0.4;
  static HOME = 1.25;

  constructor(box, onTap) {
    Object.assign(this, {box, onTap, svg: null, view: null, marks: new Map(), pointers: new Map()});
    box.addEventListener("pointerdown", event => this.press(event));
    box.addEventListener("pointermove", event => this.drag(event));
    for (const name of ["pointerup", "pointercancel"])
      box.addEventListener(name, event => this.release(event));
    box.addEventListener("wheel", event => {
      event.preventDefault();
      this.zoom(event.deltaY > 0 ? 1.2 : 1 / 1.2, event.clientX, event.clientY);
    }, {passive: false});
    new ResizeObserver(() => this.apply()).observe(box);
  }

  static async unpack(text) {
    const bytes = Uint8Array.from(atob(text), letter => letter.charCodeAt(0));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    const {lines, frames} = await new Response(stream).json();
    return turn => frames[turn]?.flatMap(([at, count]) => lines.slice(at, at + count)).join("\n");
  }

  show(source) {
    this.marks.clear();
    this.svg = source && new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
    this.box.replaceChildren(this.svg || this.box.dataset.missing);
    if (!this.svg) return;
    const {x, y, width, height} = this.svg.viewBox.baseVal;
    this.whole = {x: x + width / 2, y: y + height / 2, width, height};
    this.rings = this.svg.appendChild(document.createElementNS(this.svg.namespaceURI, "g"));
    for (const mark of this.svg.querySelectorAll(".station[data-id]"))
      if (!this.marks.has(mark.dataset.id)) this.marks.set(mark.dataset.id, mark);
    if (this.view) this.apply(); else this.showAll();
  }

  centre(id) {
    const {x, y, width, height} = this.marks.get(id).getBBox();
    return {x: x + width / 2, y: y + height / 2};
  }

  ring(ids, chosen) {
    if (!this.svg) return;
    const shown = [...new Set([...ids, chosen])].filter(id => this.marks.has(id));
    this.rings.replaceChildren(...shown.map(id => {
      const ring = document.createElementNS(this.svg.namespaceURI, "circle"), {x, y} = this.centre(id);
      const attributes = {cx: x, cy: y, r: 25, class: id === chosen ? "ring chosen" : "ring"};
      for (const pair of Object.entries(attributes)) ring.setAttribute(...pair);
      return ring;
    }));
  }

  fitting(width, height) {
    return Math.max(width / this.box.clientWidth, height / this.box.clientHeight);
  }

  showAll() {
    if (!this.svg) return;
    this.view = {...this.whole, scale: this.fitting(this.whole.width, this.whole.height)};
    this.apply();
  }

  showAround(ids) {
    const points = ids.filter(id => this.marks.has(id)).map(id => this.centre(id));
    if (!points.length) return;
    const [xs, ys] = ["x", "y"].map(axis => points.map(point => point[axis]).sort((a, b) => a - b));
    const scale = this.fitting(xs.at(-1) - xs[0] + 260, ys.at(-1) - ys[0] + 200);
    this.view = {x: (xs[0] + xs.at(-1)) / 2, y: (ys[0] + ys.at(-1)) / 2, scale: Math.max(scale, MapView.HOME)};
    this.apply();
  }

  apply() {
    if (!(this.svg && this.view && this.box.clientWidth)) return;
    const {view, whole} = this;
    for (const [axis, side] of [["x", "width"], ["y", "height"]])
      view[axis] = Math.min(Math.max(view[axis], whole[axis] - whole[side] / 2), whole[axis] + whole[side] / 2);
    const width = this.box.clientWidth * view.scale, height = this.box.clientHeight * view.scale;
    this.svg.setAttribute("viewBox", [view.x - width / 2, view.y - height / 2, width, height].join(" "));
  }

  // The point at (x, y) on the screen stays where it is.
  zoom(factor, x, y) {
    if (!this.svg) return;
    const frame = this.box.getBoundingClientRect(), {view, whole} = this;
    const farthest = Math.max(this.fitting(whole.width, whole.height), MapView.HOME);
    const scale = Math.min(Math.max(view.scale * factor, MapView.CLOSEST), farthest);
    if (x !== undefined) {
      view.x += (x - frame.x - frame.width / 2) * (view.scale - scale);
      view.y += (y - frame.y - frame.height / 2) * (view.scale - scale);
    }
    view.scale = scale;
    this.apply();
  }

  press(event) {
    this.box.setPointerCapture(event.pointerId);
    this.pointers.set(event.pointerId, {x: event.clientX, y: event.clientY});
    this.travelled = this.pointers.size > 1 ? Infinity : 0;
  }

  drag({pointerId, clientX: x, clientY: y}) {
    const last = this.pointers.get(pointerId);
    if (!(last && this.svg)) return;
    const other = [...this.pointers.values()].find(one => one !== last);
    this.pointers.set(pointerId, {x, y});
    this.travelled += Math.hypot(x - last.x, y - last.y);
    this.view.x -= (x - last.x) * this.view.scale / this.pointers.size;
    this.view.y -= (y - last.y) * this.view.scale / this.pointers.size;
    const apart = point => Math.hypot(point.x - other.x, point.y - other.y) || 1;
    if (other) this.zoom(apart(last) / apart({x, y}), (x + other.x) / 2, (y + other.y) / 2);
    else this.apply();
  }

  // A finger is wider than a station, so a tap takes the nearest one.
  release({type, pointerId, clientX, clientY}) {
    if (!this.pointers.delete(pointerId) || type !== "pointerup" || this.travelled > 8 || !this.svg) return;
    let nearest = null, least = MapView.NEAREST_TAP;
    for (const mark of this.svg.querySelectorAll(".station[data-id]")) {
      const {x, y, width, height} = mark.getBoundingClientRect();
      const far = Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
      if (far < least) [nearest, least] = [mark.dataset.id, far];
    }
    if (nearest) this.onTap(nearest);
  }
}
