const browser = `clearTimeout document DOMPoint fetch history location setInterval setTimeout URL URLSearchParams
  WebSocket window`;
const rules = `array-callback-return eqeqeq no-cond-assign no-const-assign no-constant-condition no-dupe-else-if
  no-dupe-keys no-empty no-eval no-func-assign no-implied-eval no-new-func no-redeclare no-self-assign no-self-compare
  no-shadow no-undef no-unreachable no-unsafe-negation no-unused-expressions no-unused-vars no-var prefer-const
  valid-typeof`;
const each = (names, value) => Object.fromEntries(names.split(/\s+/).map((name) => [name, value]));

export default [{ languageOptions: { ecmaVersion: 2020, globals: each(browser, "readonly") }, rules: each(rules, "error") }];
