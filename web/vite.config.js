import { VitePWA } from "vite-plugin-pwa";

const offline = VitePWA({
  injectRegister: false,
  manifest: {
    name: "noughts",
    short_name: "noughts",
    description: "Play noughts and crosses on any board, and see why you lost.",
    theme_color: "#f8f5ef",
    background_color: "#f8f5ef",
    icons: [{ src: "icon.svg", type: "image/svg+xml", sizes: "any" }],
  },
  workbox: {
    globPatterns: ["index.html", "assets/*"],
    // Each file of weights is fetched and kept when it is first needed, and so is the reader.
    globIgnores: ["assets/*.bin", "assets/noughts_reader_*"],
    runtimeCaching: [{ urlPattern: /noughts_reader_/, handler: "StaleWhileRevalidate" }],
    // The query names the opponent, and is the page's own business.
    ignoreURLParametersMatching: [/./],
    navigateFallback: null,
    inlineWorkboxRuntime: true,
    skipWaiting: true,
    clientsClaim: true,
  },
});

export default {
  // Relative addresses let the page work from any folder of any host.
  base: "./",
  build: { modulePreload: { polyfill: false } },
  plugins: [offline],
};
