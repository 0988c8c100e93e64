import js from "@eslint/js";

// tsc already finds undefined names, and knows the browser's and Node's.
export default [
  js.configs.recommended,
  { rules: { "no-undef": "off", eqeqeq: "error", curly: "error" } },
];
