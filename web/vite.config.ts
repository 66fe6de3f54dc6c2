import { defineConfig } from "vite";

export default defineConfig({
  root: "page",
  // Relative addresses, so that the folder works wherever it is put.
  base: "./",
  build: { outDir: "../dist", emptyOutDir: true, target: "es2022" },
  worker: { format: "es" },
});
