import js from "@eslint/js";
import globals from "globals";

const markupSinks = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
  property,
  message: "Names must stay text: build nodes with make().",
}));

export default [
  js.configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { eqeqeq: "error" } },
  { files: ["web/**"], rules: { "no-restricted-properties": ["error", ...markupSinks] } },
  { files: ["browser/**"], languageOptions: { globals: globals.node } },
];
