import { onAbort } from '../../signals/index.ts';
import { CameraFault } from '../driver.ts';
import { type Link, type LinkMode, type LinkOptions, openLink } from '../rtp/link.ts';
import { NoFreePort, type PortRange } from '../rtp/ports.ts';
import type { SipEndpoint } from '../sip/endpoint.ts';
import type { Route } from '../sip/route.ts';
import { oppositeSetup, type Sdp } from './sdp.ts';

/** Where our side of a stream listens. */
export interface MediaPorts {
  ports?: PortRange;
  /** What peers are told, where that is not the address that they signal to. */
  address?: string;
}

type OurSide = Pick<Sdp, 'host' | 'port' | 'transport' | 'setup'>;

/** Opens our side of one stream, on the address that the peer signals to. It closes when the signal aborts. */
export async function openOurSide(
  { endpoint, route, media }: { endpoint: SipEndpoint; route: Route; media: MediaPorts },
  options: Pick<LinkOptions, 'mode' | 'onPacket'>,
  signal: AbortSignal,
): Promise<{ link: Link; side: OurSide }> {
  const link = await openLink({ ...options, host: route.localHost, ports: media.ports }).catch((error: unknown) => {
    throw error instanceof NoFreePort ? new CameraFault('noMediaPort') : error;
  });
  if (signal.aborted) link.close();
  onAbort(signal, link.close, link.closed);
  const setup = ({ udp: undefined, tcpPassive: 'passive', tcpActive: 'active' } as const)[options.mode];
  const host = media.address ?? endpoint.hostSeenBy(route);
  return { link, side: { host, port: link.port, transport: setup ? 'tcp' : 'udp', setup } };
}

export function modeAnswering(offer: Sdp): LinkMode {
  if (offer.transport === 'udp') return 'udp';
  return oppositeSetup(offer) === 'active' ? 'tcpActive' : 'tcpPassive';
}
