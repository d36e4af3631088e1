import * as rp from 'riposte';
import type { Intent, Listener, Session } from './session.js';

const now = (): number => performance.now() / 1000;

async function fetchRules(): Promise<rp.Rules> {
  const response = await fetch('rules.pack');
  if (!response.ok) {
    throw new Error('There is no server here. Start one with `riposte serve`.');
  }
  return rp.Rules.load(new Uint8Array(await response.arrayBuffer()));
}

/** The match that `riposte serve` hosts. Binary messages are datagrams, and text ones list the players' names. */
export class OnlineSession implements Session {
  world: rp.Client;
  names = new Map<number, string>();
  private readonly socket: WebSocket;
  private renewing = false;

  static async open(fighter: string, name: string, listener: Listener): Promise<OnlineSession> {
    return new OnlineSession(await fetchRules(), fighter, name, listener);
  }

  private constructor(
    public rules: rp.Rules,
    fighter: string,
    name: string,
    private readonly listener: Listener,
  ) {
    this.world = new rp.Client(rules, { flags: rp.WORLD_EXPLAIN });
    this.socket = new WebSocket(new URL('match', location.href).href.replace(/^http/, 'ws'));
    this.socket.binaryType = 'arraybuffer';
    this.socket.onopen = () => this.socket.send(JSON.stringify({ fighter, name }));
    this.socket.onmessage = ({ data }: MessageEvent<string | ArrayBuffer>) => this.receive(data);
  }

  get player(): number {
    return this.world.status.actor;
  }

  drawOffset(actor: number): rp.Vec3 {
    return actor === this.player ? this.world.status.drawOffset : { x: 0, y: 0, z: 0 };
  }

  get notice(): string {
    const { state, reason } = this.world.status;
    if (this.socket.readyState > WebSocket.OPEN) {
      return 'The connection has closed';
    }
    if (this.renewing) {
      return 'The rules have changed';
    }
    return state === rp.CLIENT_CLOSED ? rp.closeText(reason) : state === rp.CLIENT_CONNECTING ? 'Connecting' : '';
  }

  update(_: number, intent: Intent): void {
    if (this.socket.readyState === WebSocket.OPEN) {
      this.world.update(intent, now()).forEach((datagram) => this.socket.send(datagram));
      this.listener(this.world.events());
    }
  }

  command(command: rp.Init<rp.Command>): void {
    this.world.command(command);
  }

  close(): void {
    this.socket.onmessage = null;
    this.socket.close();
    this.rules.destroy();
  }

  private receive(message: string | ArrayBuffer): void {
    if (typeof message === 'string') {
      this.names = new Map(JSON.parse(message));
      return;
    }
    this.world.receive(new Uint8Array(message), now());
    if (this.world.status.reason === rp.CLOSE_RULES && !this.renewing) {
      void this.renew();
    }
  }

  /** The server has reloaded its rules, and keeps the player's actor for a client that comes back with them. */
  private async renew(): Promise<void> {
    this.renewing = true;
    const rules = await fetchRules();
    this.rules.destroy();
    this.rules = rules;
    this.world = new rp.Client(rules, { flags: rp.WORLD_EXPLAIN });
    this.renewing = false;
  }
}
