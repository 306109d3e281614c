/** Which pair of Foundry and dnd5e this page stands in for. */

const TARGETS = {
  "v13-5.2": { core: "13.351", system: "5.2.5" },
  "v14-5.3": { core: "14.366", system: "5.3.3" },
  "v14-6": { core: "14.366", system: "6.0.0" },
};

export const versions = TARGETS[new URLSearchParams(location.search).get("target")];
export const V14 = versions.core.startsWith("14.");
export const DND6 = versions.system.startsWith("6.");
export const SINCE_5_3 = !versions.system.startsWith("5.2");
