import js from "@eslint/js";
import globals from "globals";

const FOUNDRY = `Actor ActiveEffect ChatMessage Combat CONFIG CONST Folder Hooks Item Macro PIXI Roll Scene
  TokenDocument canvas dnd5e foundry fromUuid fromUuidSync game ui`.split(/\s+/);

export default [
  { ignores: [".venv/", "build/", "dist/", "foundry-module/{runtime,scripts/generated}/"] },
  js.configs.recommended,
  {
    languageOptions: {
      globals: { ...globals.browser, ...Object.fromEntries(FOUNDRY.map((name) => [name, "readonly"])) },
    },
    rules: {
      eqeqeq: "error",
      "max-len": ["error", { code: 110 }],
      "no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
];
