// Slots to drag items between, with tooltips that come from the library's own preview of the move.
import * as rp from 'riposte';
import { byId, make, rounded, show, spoken } from './dom.js';
import { icon } from './props.js';
import type { Session } from './session.js';

type Command = rp.Init<rp.Command>;

/** The ground is the slot with no group. */
function transfer(actor: number, from: rp.Slot, to?: rp.Slot): Command {
  const kind = !from.group ? rp.COMMAND_PICK_UP : to?.group ? rp.COMMAND_MOVE : rp.COMMAND_DROP;
  return { kind, actor, from, to: to && { group: to.group, index: to.index } };
}

export class Inventory {
  private dragged?: rp.SlotInfo;
  private shown = '';

  draw(session: Session): void {
    const { world, player } = session;
    const feet = world.actor(player)?.position;
    if (byId('inventory').hidden || !feet) {
      this.shown = '';
      byId('tooltip').hidden = true;
      return;
    }
    const { reach } = world.inventory(player);
    const near = world
      .ground()
      .filter(({ position }) => Math.hypot(position.x - feet.x, position.y - feet.y, position.z - feet.z) <= reach);
    const groups = world
      .groups(player)
      .map(({ name }): [string, (rp.SlotInfo | undefined)[]] => [name, world.slots(player, { group: name })]);
    groups.push(['ground', [...near, undefined]]);
    // Making the elements again would end a drag.
    if (JSON.stringify(groups) !== this.shown) {
      this.shown = JSON.stringify(groups);
      byId('inventory').replaceChildren(...groups.map(([name, slots]) => this.group(session, name, slots)));
    }
  }

  private group(session: Session, name: string, slots: (rp.SlotInfo | undefined)[]): HTMLElement {
    const cells = make('div', { className: 'row' }, ...slots.map((slot) => this.cell(session, slot)));
    cells.dataset.group = name;
    return make('div', {}, make('h2', {}, spoken(name)), cells);
  }

  private cell(session: Session, info?: rp.SlotInfo): HTMLElement {
    const { name, count } = info?.item ?? { name: '', count: 0 };
    const cell = make(
      'div',
      { className: `slot ${info && info.flags & rp.SLOT_CURRENT ? 'held' : ''}` },
      name !== '' && icon(name),
      spoken(name),
      count > 1 && make('small', {}, `×${count}`),
    );
    cell.ondragover = (event) => {
      const welcome =
        this.dragged &&
        this.tell(session, this.dragged, transfer(session.player, this.dragged.slot, info?.slot), 'Here', event);
      cell.classList.toggle('welcoming', Boolean(welcome));
      return !welcome;
    };
    cell.ondragleave = () => cell.classList.remove('welcoming');
    cell.ondrop = () => {
      session.command(transfer(session.player, this.dragged!.slot, info?.slot));
      this.endDrag();
      return false;
    };
    if (info && name) {
      cell.draggable = true;
      cell.ondragstart = (event) => {
        this.dragged = info;
        event.dataTransfer!.setData('text/plain', name);
      };
      cell.ondragend = () => this.endDrag();
      cell.onmousemove = (event) => this.tell(session, info, ...this.likeliest(session, info), event);
      cell.onmouseleave = () => (byId('tooltip').hidden = true);
    }
    return cell;
  }

  private endDrag(): void {
    this.dragged = undefined;
    this.shown = '';
    byId('tooltip').hidden = true;
  }

  /** What is not worn or held is shown as if it were, and what is, as if it were dropped. */
  private likeliest({ world, player }: Session, { slot }: rp.SlotInfo): [Command, string] {
    const worn = world
      .groups(player)
      .filter(({ role }) => role !== rp.ROLE_BAG)
      .map(({ name }) => name);
    const moves = worn.includes(slot.group)
      ? []
      : worn.flatMap((group) => world.slots(player, { group })).map((to) => transfer(player, slot, to.slot));
    const move = moves.find((command) => !world.previewItems(player, command).refusal);
    return move ? [move, 'Equipped'] : [transfer(player, slot), slot.group ? 'Without it' : 'Picked up'];
  }

  /** Returns whether the command would be allowed. */
  private tell(
    { world, player }: Session,
    info: rp.SlotInfo,
    command: Command,
    heading: string,
    pointer: MouseEvent,
  ): boolean {
    const { refusal, changes } = world.previewItems(player, command);
    show(
      'tooltip',
      make('b', {}, spoken(info.item.name)),
      make(
        'div',
        {},
        make(
          'small',
          {},
          refusal
            ? spoken(rp.reasonText(refusal))
            : changes.length > 0
              ? `${heading}:`
              : `${heading}: no attribute changes`,
        ),
      ),
      ...changes.map(({ name, before, after }) =>
        make(
          'div',
          { className: after > before ? 'good' : 'bad' },
          `${spoken(name)} ${rounded(before)} → ${rounded(after)}`,
        ),
      ),
    );
    Object.assign(byId('tooltip').style, { left: `${pointer.clientX + 16}px`, top: `${pointer.clientY + 16}px` });
    byId('tooltip').hidden = false;
    return !refusal;
  }
}
