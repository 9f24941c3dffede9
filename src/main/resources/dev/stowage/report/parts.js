'use strict';
// What every page shares. Data reaches the page only as text nodes and attribute values, never as markup.
const stowage = {data: JSON.parse(document.getElementById('data').textContent)};

{
  const fill = (element, attributes, children) => {
    for (const [name, value] of Object.entries(attributes)) {
      if (typeof value === 'function') element.addEventListener(name, value);
      else if (value !== false) element.setAttribute(name, value === true ? '' : value);
    }
    for (const child of children.flat(Infinity)) if (child) element.append(child);
    return element;
  };

  /** An element. A function among the attributes listens for that event; empty children are left out. */
  const h = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
  const svg = (tag, attributes, ...children) =>
    fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
  const count = (number, noun) => `${number} ${noun}${number === 1 ? '' : 's'}`;
  const badge = (tone, text = tone) => h('span', {class: `badge ${tone}`}, text);
  const place = ({file, line}) => (line > 0 ? `${file}:${line}` : file);
  const section = (title, ...content) => h('section', {}, h('h2', {}, title), content);

  /** Findings, in the shape that docs/plan.md gives. */
  const findings = list => h('div', {class: 'findings'}, list.map(finding =>
    h('article', {class: `finding ${finding.severity}`},
      h('header', {},
        badge(finding.severity),
        h('code', {class: 'rule'}, finding.rule),
        h('strong', {}, finding.object || finding.unit),
        h('span', {class: 'faint'}, [finding.object && finding.unit, place(finding)].filter(Boolean).join(' · '))),
      h('p', {}, finding.message),
      finding.evidence.length > 0 && h('pre', {}, finding.evidence.join('\n')),
      finding.remedy && h('p', {class: 'remedy'}, finding.remedy))));

  Object.assign(stowage, {h, svg, count, badge, place, section, findings});
}
