// The keyboard and the mouse, as the rules' buttons and a direction to look in.
import { Vector3 } from 'three';

const buttons = new Map([
  ['Mouse0', 'primary'],
  ['Mouse2', 'secondary'],
  ['KeyR', 'reload'],
  ['KeyF', 'guard'],
  ['Space', 'jump'],
  ['ShiftLeft', 'dash'],
  ['KeyE', 'use'],
  ['Digit1', 'weapon_1'],
  ['Digit2', 'weapon_2'],
  ['Digit3', 'weapon_3'],
  ['WheelDown', 'next'],
  ['WheelUp', 'previous'],
]);

export const keyHelp = [
  ['W A S D', 'move'],
  ['Mouse 1, 2', 'attack, aim or cleave'],
  ['Space, Shift', 'jump, dash'],
  ['F', 'guard, parry'],
  ['R, E', 'reload, medkit'],
  ['1 2 3, wheel', 'weapons'],
  ['Z, X', 'switch the lock'],
  ['V', 'first or third person'],
  ['I, Tab', 'inventory, scores'],
  ['B', 'test bench'],
  ['P, full stop', 'pause, step'],
  ['H, Esc', 'hitboxes, menu'],
];

export class Controls {
  yaw = 0;
  pitch = 0;
  sensitivity = 1;
  private readonly held = new Set<string>();
  private readonly pressed = new Set<string>();

  constructor(canvas: HTMLCanvasElement, shortcuts: Map<string, () => void>) {
    const captured = (): boolean => document.pointerLockElement === canvas;
    addEventListener('keydown', (event) => {
      if ((event.target as Element).closest('#menu, #editor') && event.code !== 'Escape') {
        return;
      }
      if (event.code === 'Tab' || event.code === 'Space') {
        event.preventDefault();
      }
      if (!event.repeat) {
        this.press(event.code);
        shortcuts.get(event.code)?.();
      }
    });
    addEventListener('keyup', (event) => this.held.delete(event.code));
    addEventListener('blur', () => this.held.clear());
    canvas.addEventListener('mousedown', (event) => captured() && this.press(`Mouse${event.button}`));
    addEventListener('mouseup', (event) => this.held.delete(`Mouse${event.button}`));
    canvas.addEventListener('contextmenu', (event) => event.preventDefault());
    canvas.addEventListener(
      'wheel',
      (event) => captured() && this.pressed.add(event.deltaY > 0 ? 'WheelDown' : 'WheelUp'),
      { passive: true },
    );
    addEventListener('mousemove', (event) => {
      const turn = captured() ? 0.0022 * this.sensitivity : 0;
      this.yaw -= event.movementX * turn;
      this.pitch = Math.max(-1.5, Math.min(1.5, this.pitch - event.movementY * turn));
    });
  }

  get look(): Vector3 {
    return new Vector3(
      Math.sin(this.yaw) * Math.cos(this.pitch),
      Math.sin(this.pitch),
      Math.cos(this.yaw) * Math.cos(this.pitch),
    );
  }

  set look({ x, y, z }: { x: number; y: number; z: number }) {
    this.yaw = Math.atan2(x, z);
    this.pitch = Math.atan2(y, Math.hypot(x, z));
  }

  isHeld(code: string): boolean {
    return this.held.has(code);
  }

  /** Reports each press once. */
  take(): { held: string[]; pressed: string[]; moveForward: number; moveRight: number; switchLock: number } {
    const named = (codes: Set<string>): string[] => [...codes].flatMap((code) => buttons.get(code) ?? []);
    const axis = (codes: Set<string>, plus: string, minus: string): number =>
      Number(codes.has(plus)) - Number(codes.has(minus));
    const wish = {
      held: named(this.held),
      pressed: named(this.pressed),
      moveForward: axis(this.held, 'KeyW', 'KeyS'),
      moveRight: axis(this.held, 'KeyD', 'KeyA'),
      switchLock: axis(this.pressed, 'KeyX', 'KeyZ'),
    };
    this.pressed.clear();
    return wish;
  }

  private press(code: string): void {
    this.held.add(code);
    this.pressed.add(code);
  }
}
