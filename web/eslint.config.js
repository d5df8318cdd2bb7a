import js from "@eslint/js";
import typescript from "typescript-eslint";

export default [
  { ignores: ["dist", "engine"] },
  js.configs.recommended,
  ...typescript.configs.strict,
];
