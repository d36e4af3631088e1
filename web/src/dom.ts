// Everything that reaches the page goes through `make`, whose strings are text and never markup.

type Child = Node | string | false | undefined;

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  {
    style,
    ...properties
  }: Partial<Omit<HTMLElementTagNameMap[Tag], 'style' | 'innerHTML' | 'outerHTML'>> & {
    style?: Partial<CSSStyleDeclaration>;
  },
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  Object.assign(element.style, style);
  element.append(...children.filter((child) => child !== false && child !== undefined));
  return element;
}

export function byId<Element extends HTMLElement = HTMLElement>(id: string): Element {
  return document.getElementById(id) as Element;
}

/** Replaces an element's children only if they differ, since a frame mostly changes nothing. */
export function show(id: string, ...children: Child[]): void {
  const fresh = make('div', {}, ...children);
  if (fresh.innerHTML !== byId(id).innerHTML) {
    byId(id).replaceChildren(...fresh.childNodes);
  }
}

export function table(heading: string[], rows: Child[][]): HTMLElement {
  const row = (tag: 'th' | 'td', cells: Child[]): HTMLElement =>
    make('tr', {}, ...cells.map((cell) => make(tag, {}, cell)));
  return make('table', {}, row('th', heading), ...rows.map((cells) => row('td', cells)));
}

export const spoken = (name: string): string => name.replaceAll('_', ' ');
export const rounded = (amount: number): string => String(Math.round(amount * 100) / 100);

const zoneColors = new Map([
  ['head', '#ffd23f'],
  ['body', '#ffffff'],
  ['arm', '#7fd8ff'],
  ['hand', '#7fd8ff'],
  ['leg', '#8cf0a8'],
]);
export const zoneColor = (zone: string): string => zoneColors.get(zone) ?? '#ff9a56';
export const teamColor = (team: number): string =>
  ['#d9b777', '#f2574b', '#3f9cf5'][team] ?? `hsl(${team * 137},60%,58%)`;
