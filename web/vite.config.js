// Relative addresses let the page work from any folder of any host.
export default {
  base: "./",
  worker: { format: "es" },
  build: { modulePreload: { polyfill: false } },
};
