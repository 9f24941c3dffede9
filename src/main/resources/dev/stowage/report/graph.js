// The order across units, from left to right. Choosing a unit or an arrow explains its edges.
{
  const {h, svg, count} = stowage;
  const WIDTH = 210, HEIGHT = 48, ACROSS = 56, DOWN = 14, MARGIN = 6;

  /** Two units may each wait for a part of the other; the edge that closes such a loop is ignored here. */
  const columnsOf = (nodes, edges) => {
    const earlier = Map.groupBy(edges, edge => edge.then);
    const depths = new Map();
    const open = new Set();
    const depthOf = id => {
      if (open.has(id)) return -1;
      if (!depths.has(id)) {
        open.add(id);
        depths.set(id, Math.max(-1, ...(earlier.get(id) ?? []).map(edge => depthOf(edge.first))) + 1);
        open.delete(id);
      }
      return depths.get(id);
    };
    const columns = [];
    nodes.forEach(node => (columns[depthOf(node.id)] ??= []).push(node));
    return columns.filter(Boolean);
  };

  /**
   * An edge that passes a column gets a thin lane in it, so that it runs behind no unit. Sorting each column by where
   * its neighbours are then undoes most crossings.
   */
  const layOut = (nodes, edges) => {
    const columns = columnsOf(nodes, edges).map(column => column.map(({id}) => ({id, height: HEIGHT, beside: []})));
    const boxes = new Map(columns.flatMap((column, index) => column.map(box => [box.id, Object.assign(box, {index})])));
    const routes = new Map(edges.map(edge => {
      const route = [boxes.get(edge.first)];
      for (let index = route[0].index + 1; index < boxes.get(edge.then).index; index++) {
        route.push({height: 0, beside: []});
        columns[index].push(route.at(-1));
      }
      route.push(boxes.get(edge.then));
      route.slice(1).forEach((stop, i) => [stop.beside.push(route[i]), route[i].beside.push(stop)]);
      return [edge, route];
    }));
    const heightOf = column => column.reduce((sum, stop) => sum + stop.height + DOWN, -DOWN);
    const height = Math.max(...columns.map(heightOf));
    const settle = (column, index) => column.reduce((y, stop) => {
      Object.assign(stop, {x: MARGIN + index * (WIDTH + ACROSS), y});
      return y + stop.height + DOWN;
    }, MARGIN + (height - heightOf(column)) / 2);
    const pull = ({beside}) => beside.reduce((sum, other) => sum + other.y + other.height / 2, 0) / beside.length;
    columns.forEach(settle);
    for (let pass = 0; pass < 4; pass++) {
      columns.forEach((column, index) => settle(column.sort((one, other) => pull(one) - pull(other)), index));
    }
    return {boxes, routes, width: 2 * MARGIN + columns.length * (WIDTH + ACROSS) - ACROSS, height: 2 * MARGIN + height};
  };

  const curve = route => route.slice(1).map((to, i) => {
    const from = route[i];
    const forward = from.x < to.x;
    const [x1, x2] = forward ? [from.x + WIDTH, to.x - 2] : [from.x, to.x + WIDTH + 2];
    const [y1, y2] = [from, to].map(end => end.y + end.height * (forward ? 0.5 : 0.8));
    const bend = (x2 - x1) / 2;
    return `${i === 0 ? 'M' : 'L'}${x1},${y1} C${x1 + bend},${y1} ${x2 - bend},${y2} ${x2},${y2}`;
  }).join(' ');

  const clip = (text, most) => (text.length > most ? `${text.slice(0, most - 1)}…` : text);

  const explain = (edge, labelOf) => h('div', {class: 'why'},
    h('p', {}, h('strong', {}, labelOf(edge.then)), ' follows ', h('strong', {}, labelOf(edge.first))),
    edge.reasons.map(reason => h('p', {class: 'reason'},
      h('code', {}, reason.step), ' waits for ', h('code', {}, reason.waitsFor),
      reason.because && [' because ', h('em', {}, reason.because)],
      reason.count > 1 && h('span', {class: 'faint'}, ` (and ${count(reason.count - 1, 'more step')})`))));

  /**
   * Nodes are {id, label, detail, tone}; edges are a report's `order`. `chosen` hears the id of the unit that the
   * user picks, or '' when none is.
   */
  stowage.graph = (nodes, allEdges, chosen = () => {}) => {
    const byId = new Map(nodes.map(node => [node.id, node]));
    const edges = allEdges.filter(edge => byId.has(edge.first) && byId.has(edge.then));
    const linked = new Set(edges.flatMap(edge => [edge.first, edge.then]));
    const reasons = h('aside', {'aria-live': 'polite'});
    const drawn = new Map();
    let current = null;

    const choose = thing => {
      current = thing === current ? null : thing;
      const lit = edges.filter(edge => edge === current || [edge.first, edge.then].includes(current?.id));
      const near = new Set([current, ...lit, ...lit.flatMap(edge => [byId.get(edge.first), byId.get(edge.then)])]);
      drawn.forEach((element, own) => {
        element.classList.toggle('dim', current !== null && !near.has(own));
        element.classList.toggle('lit', own === current || lit.includes(own));
      });
      describe(current ? lit : edges);
      chosen(current?.id ?? '');
    };
    const describe = list => reasons.replaceChildren(...list.map(edge => explain(edge, id => byId.get(id).label)));
    const choosable = (thing, make, attributes, ...children) => {
      drawn.set(thing, make({
        ...attributes, tabindex: 0, role: 'button',
        click: () => choose(thing),
        keydown: event => event.key === 'Enter' && choose(thing),
      }, children));
      return drawn.get(thing);
    };
    const group = (attributes, children) => svg('g', attributes, children);

    const picture = () => {
      const {boxes, routes, width, height} = layOut(nodes.filter(node => linked.has(node.id)), edges);
      const arrow = edge => {
        const d = curve(routes.get(edge));
        return choosable(edge, group, {class: 'edge'},
          svg('title', {}, edge.reasons.map(reason => reason.because).join('; ')),
          svg('path', {d, class: 'target'}), svg('path', {d, 'marker-end': 'url(#arrow)'}));
      };
      const box = ([id, {x, y}]) => {
        const node = byId.get(id);
        return choosable(node, group, {class: `node ${node.tone}`, transform: `translate(${x},${y})`},
          svg('title', {}, id),
          svg('rect', {width: WIDTH, height: HEIGHT, rx: 7}),
          svg('circle', {cx: 15, cy: 17, r: 4}),
          svg('text', {x: 26, y: 21, class: 'label'}, clip(node.label, 23)),
          svg('text', {x: 26, y: 38, class: 'detail'}, clip(node.detail, 28)));
      };
      return h('div', {class: 'canvas'}, svg('svg', {
          width, viewBox: `0 0 ${width} ${height}`, class: width < 1400 ? 'fitted' : '',
          role: 'group', 'aria-label': 'The order of units',
        },
        svg('marker', {id: 'arrow', viewBox: '0 0 8 8', refX: 7, refY: 4, orient: 'auto',
          markerWidth: 9, markerHeight: 9, markerUnits: 'userSpaceOnUse'}, svg('path', {d: 'M0,0 L8,4 L0,8 z'})),
        edges.map(arrow), [...boxes].map(box)));
    };

    const free = nodes.filter(node => !linked.has(node.id));
    describe(edges);
    return h('div', {class: 'graph'},
      h('div', {class: 'drawing'},
        edges.length > 0 && picture(),
        free.length > 0 && h('div', {class: 'free'},
          h('span', {class: 'faint'}, edges.length > 0 ? 'In any order:' : 'No unit waits for another.'),
          free.map(node => choosable(node, (attributes, children) => h('span', attributes, children),
            {class: `chip ${node.tone}`, title: node.detail}, node.label)))),
      edges.length > 0 && reasons);
  };
}
