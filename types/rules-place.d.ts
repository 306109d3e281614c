// The world settings that say where the rules run, and which tab leads when that is a browser.

interface SettingConfig {
  "wildbond.rulesPlace": string;
  "wildbond.leader": string;
}
