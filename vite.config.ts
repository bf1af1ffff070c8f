import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import manifest from './package.json' with { type: 'json' };
import { pathParameterPattern } from './src/contract/endpoint.ts';
import { allEndpoints } from './src/contract/endpoints.ts';

const server = `http://127.0.0.1:${process.env.LOOKOUT_PORT ?? 8080}`;
const calls = allEndpoints.map(({ path }) => path.replace(pathParameterPattern, '[^/]+'));

export default defineConfig({
  root: 'src/web',
  publicDir: 'static',
  plugins: [react()],
  define: { LOOKOUT_VERSION: JSON.stringify(manifest.version) },
  worker: { format: 'es' },
  build: {
    outDir: '../../dist/web',
    emptyOutDir: true,
    // Inlined font slices would all load at once, as part of the style sheet.
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 2500,
    reportCompressedSize: false,
  },
  server: {
    proxy: {
      [`^(${calls.join('|')})(\\?|$)`]: server,
      // Sockets, tiles and signed addresses, which the contract does not list.
      '^/(ai/app|common|v2|v4|live|tiles|socket.io|(api|admin|vms)/(\\w+/)?v\\d)/': { target: server, ws: true },
    },
  },
});
